# Extend this job, and set CBENCH_REPOSITORY and CBENCH_SCENARIO. ci/gate lists the other variables.
.cbench-gate:
  image: maven:3-eclipse-temurin-25
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    CBENCH_REF: main
    CBENCH_AGAINST: $CI_MERGE_REQUEST_DIFF_BASE_SHA
    CBENCH_OUT: cbench-gate
  script:
    - cbench=$(mktemp -d)
    - git clone --quiet --depth=1 --branch "$CBENCH_REF" "$CBENCH_REPOSITORY" "$cbench"
    - '"$cbench/ci/gate" "$CBENCH_SCENARIO"'
  artifacts:
    when: always
    # logs/ is left out, as servers may print secrets. To get it too, set paths to [$CBENCH_OUT].
    paths:
      - $CBENCH_OUT/results.json
      - $CBENCH_OUT/results.csv
      - $CBENCH_OUT/report.html
      - $CBENCH_OUT/report.md
      - $CBENCH_OUT/gate.md
      - $CBENCH_OUT/junit.xml
      - $CBENCH_OUT/charts
      - $CBENCH_OUT/histograms
      - $CBENCH_OUT/trackers
    reports:
      junit: $CBENCH_OUT/junit.xml
