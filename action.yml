name: Touchstone
description: Certifies an MCP host, server or gateway, writes the job summary, and keeps the report's page

inputs:
  arguments:
    description: Those of `touchstone certify`, such as `--subject mcp/my-host --profile core`
    required: true
  install:
    description: >-
      `release` downloads the release whose tag this action is used at. `source` builds it with Cargo.
      `none` takes the `touchstone` on PATH.
    default: release
  artifact:
    description: The name of the artifact with the reports. Each use in one workflow needs its own.
    default: touchstone-report

outputs:
  reports:
    description: The folder with report.html, report.json and report.md
    value: ${{ steps.certify.outputs.reports }}

runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action" install'
      env:
        INSTALL: ${{ inputs.install }}
        ACTION_REF: ${{ github.action_ref }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
        GH_TOKEN: ${{ github.token }}
    - id: certify
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action" certify'
      env:
        CERTIFY_ARGUMENTS: ${{ inputs.arguments }}
    - if: ${{ !cancelled() && steps.certify.outputs.reports }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.certify.outputs.reports }}
