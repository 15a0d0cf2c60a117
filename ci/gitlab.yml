# Extend this job, and set CBENCH_REPOSITORY and CBENCH_SCENARIO. ci/gate lists the other variables.
.cbench-gate:
  image: maven:3-eclipse-temurin-25
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    CBENCH_REF: main
    CBENCH_AGAINST: $CI_MERGE_REQUEST_DIFF_BASE_SHA
    CBENCH_OUT: cbench-gate
    # This folder is not uploaded, as servers may print secrets. Set it to "none" to get the logs.
    CBENCH_PRIVATE: logs
  script:
    - cbench=$(mktemp -d)
    - git clone --quiet --depth=1 --branch "$CBENCH_REF" "$CBENCH_REPOSITORY" "$cbench"
    - '"$cbench/ci/gate" "$CBENCH_SCENARIO"'
  artifacts:
    when: always
    paths:
      - $CBENCH_OUT
    exclude:
      - $CBENCH_OUT/$CBENCH_PRIVATE/**/*
    reports:
      junit: $CBENCH_OUT/junit.xml
