name: cbench gate
description: Fails the job if this revision is slower than its base.

inputs:
  scenario:
    description: The scenario's file.
    required: true
  against:
    description: >-
      The baseline's commit or branch. By default it is the first parent of a pull request's merge.
      Leave it empty to compare a scenario's two contenders.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
  threshold:
    description: The least slow-down that fails.
    default: 5%
  metric:
    description: The metrics to gate, with commas between them, in place of the usual ones.
    default: ""
  budget:
    description: The time for measuring. Builds don't count.
    default: 5m
  accept-answers:
    description: true if other statuses or body sizes than the baseline's are meant.
    default: "false"
  undecided:
    description: warn or fail.
    default: warn
  out:
    description: The folder for the results. If you upload it, leave out its logs/, which may hold secrets.
    default: cbench-gate

outputs:
  verdict:
    description: pass, regression, undecided or error.
    value: ${{ steps.gate.outputs.verdict }}

runs:
  using: composite
  steps:
    - id: gate
      shell: bash
      run: '"$GITHUB_ACTION_PATH/gate" "$CBENCH_SCENARIO"'
      env:
        CBENCH_SCENARIO: ${{ inputs.scenario }}
        CBENCH_AGAINST: ${{ inputs.against }}
        CBENCH_MERGED: ${{ inputs.against == github.event.pull_request.base.sha && github.event.pull_request.head.sha || '' }}
        CBENCH_ACCEPT_ANSWERS: ${{ inputs.accept-answers }}
        CBENCH_THRESHOLD: ${{ inputs.threshold }}
        CBENCH_METRIC: ${{ inputs.metric }}
        CBENCH_BUDGET: ${{ inputs.budget }}
        CBENCH_UNDECIDED: ${{ inputs.undecided }}
        CBENCH_OUT: ${{ inputs.out }}
