version: "2"

run:
  tests: true
  build-tags: [window]
  allow-parallel-runners: true

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - asciicheck
    - bidichk
    - copyloopvar
    - dupword
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - gosec
    - intrange
    - lll
    - makezero
    - mirror
    - nilerr
    - nilnesserr
    - nolintlint
    - reassign
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    gosec:
      excludes:
        - G103 # unsafe is how memory reaches OpenGL and the vector routines
        - G104 # errcheck covers it
        - G115 # hashes and bit fields convert integers on purpose
        - G204 # the program runs as its user, who names the commands
        - G301 # an artist's folders and files take the usual permissions
        - G302
        - G306
        - G304 # opening the files that the user names is the program's job
        - G703
        - G404 # randomness here must repeat, and keeps no secret
        - G602 # it cannot follow indices into fixed arrays
    lll:
      line-length: 130
      tab-width: 1
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: blank-imports
        - name: context-as-argument
        - name: dot-imports
        - name: early-return
        - name: error-naming
        - name: error-return
        - name: error-strings
        - name: errorf
        - name: exported
        - name: increment-decrement
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: redefines-builtin-id
        - name: superfluous-else
        - name: unreachable-code
        - name: unused-parameter
        - name: var-declaration
        - name: var-naming
  exclusions:
    generated: strict
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - mote

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
