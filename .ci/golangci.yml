version: "2"
run:
  relative-path-mode: gomod
linters:
  enable: [errorlint, gocritic, intrange, misspell, revive, unconvert, unparam, usestdlibvars]
  settings:
    staticcheck:
      # q.Position.String() says more than q.String().
      checks: [all, -QF1008]
    misspell:
      locale: UK
      mode: restricted
  exclusions:
    presets: [std-error-handling]
    paths: [submissions]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
