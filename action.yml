name: Check a DiceyTable mod
description: An unofficial check for the faults that DiceyTable passes over in silence, with a summary of what changed.
branding:
  icon: check-circle
  color: green

inputs:
  path:
    description: A folder with mods in or below it, or a file of a mod.
    default: .
  strict:
    description: With true, warnings fail the job too.
    default: "false"
  engine-version:
    description: The engine to check against, as X.Y.Z. Without it, .diceytable-ls.toml or the default decides.
    default: ""

# Values reach the scripts as environment variables, never as part of a shell line. Python's -I keeps it from importing
# anything from the mod's checkout or from the job's PYTHONPATH. In a container, that Python finds its own library only
# through LD_LIBRARY_PATH, which is set for our steps alone.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        # Later steps of the job keep the Python that they had.
        update-environment: false

    - id: install
      name: Install diceytable-ls
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" -I "$GITHUB_ACTION_PATH/action/install.py"

    - id: check
      name: Check the mod
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python-path }}
        BASE_PYTHON: ${{ steps.python.outputs.python-path }}
        MOD_PATH: ${{ inputs.path }}
        STRICT: ${{ inputs.strict }}
        ENGINE_VERSION: ${{ inputs.engine-version }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
        BEFORE_PUSH: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: |
        export LD_LIBRARY_PATH="${BASE_PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" -I "$GITHUB_ACTION_PATH/action"
