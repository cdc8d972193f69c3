name: SpellGCN
description: Find miswritten Chinese characters in documents and comments.
branding:
  icon: check-circle
  color: red

inputs:
  paths:
    description: The files and folders to check, one on each line.
    default: .
  changed-since:
    description: Check only the lines changed since the branch left this Git ref. The checkout needs its history.
    default: ""
  sarif-file:
    description: Write a SARIF log to this file, in place of annotations.
    default: ""
  options:
    description: More options of spellgcn check, between spaces.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.11"
        update-environment: false

    # The job's own Python stays as it is. In a container, ours finds its own library only through LD_LIBRARY_PATH.
    - id: install
      name: Install SpellGCN
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        libraries=$(dirname "$PYTHON")/../lib
        export LD_LIBRARY_PATH=$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
        "$PYTHON" -m venv "$RUNNER_TEMP/spellgcn"
        scripts=$RUNNER_TEMP/spellgcn/bin
        if [ "$RUNNER_OS" = Windows ]; then scripts=$RUNNER_TEMP/spellgcn/Scripts; fi
        cd "$GITHUB_ACTION_PATH"
        "$scripts/python" -m pip install --quiet ".[pdf]"
        printf '%s\n' "scripts=$scripts" "libraries=$LD_LIBRARY_PATH" >>"$GITHUB_OUTPUT"

    # hashFiles can't see an action's own files. The engine's file name says which model and conversion it is of.
    - id: engine
      name: Name the engine
      shell: bash
      env:
        SCRIPTS: ${{ steps.install.outputs.scripts }}
        LD_LIBRARY_PATH: ${{ steps.install.outputs.libraries }}
      run: |
        "$SCRIPTS/python" -P - >>"$GITHUB_OUTPUT" <<'END'
        from spellgcn.engine.cache import engine_name
        from spellgcn.storage.folder import ModelFolder

        print(f"name={engine_name(ModelFolder.open(None))}")
        END

    - id: restore
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/spellgcn-cache/engine-*
        key: spellgcn-${{ runner.os }}-${{ runner.arch }}-${{ steps.engine.outputs.name }}

    - id: check
      name: Check
      shell: bash
      env:
        SCRIPTS: ${{ steps.install.outputs.scripts }}
        LD_LIBRARY_PATH: ${{ steps.install.outputs.libraries }}
        SPELLGCN_CACHE: ${{ runner.temp }}/spellgcn-cache
        PATHS: ${{ inputs.paths }}
        CHANGED_SINCE: ${{ inputs.changed-since }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        OPTIONS: ${{ inputs.options }}
      run: |
        read -r -a arguments <<<"${OPTIONS//$'\n'/ }"
        if [ -n "$CHANGED_SINCE" ]; then arguments+=("--changed-since=$CHANGED_SINCE"); fi
        arguments+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<<"$PATHS"
        if [ -n "$SARIF_FILE" ]; then
          "$SCRIPTS/spellgcn" check --format sarif "${arguments[@]}" >"$SARIF_FILE"
        else
          "$SCRIPTS/spellgcn" check --format github "${arguments[@]}"
        fi

    # actions/cache alone saves only after a job that passed, and findings fail the job.
    - if: ${{ !cancelled() && steps.restore.outcome == 'success' && steps.restore.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/spellgcn-cache/engine-*
        key: ${{ steps.restore.outputs.cache-primary-key }}
