# Extend this job, and set CBENCH_REPOSITORY, CBENCH_SCENARIO, and CBENCH_REF to the ref from which
# you include this file. ci/gate lists the other variables.
.cbench-gate:
  image: maven:3-eclipse-temurin-25
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    CBENCH_AGAINST: $CI_MERGE_REQUEST_DIFF_BASE_SHA
    CBENCH_OUT: cbench-gate
  script:
    - cbench=$(mktemp -d)
    - git -C "$cbench" init --quiet
    - git -C "$cbench" fetch --quiet --depth=1 "$CBENCH_REPOSITORY" "${CBENCH_REF:?set it to the ref of the include}"
    - git -C "$cbench" checkout --quiet FETCH_HEAD
    # In a merged results pipeline, the target's commit is the first parent of the merge.
    - |
      if [ "$CBENCH_AGAINST" = "$CI_MERGE_REQUEST_DIFF_BASE_SHA" ]; then
        export CBENCH_AGAINST="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CBENCH_AGAINST}"
      fi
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
      - $CBENCH_OUT/profiles/*.html
      - $CBENCH_OUT/trackers
    reports:
      junit: $CBENCH_OUT/junit.xml
