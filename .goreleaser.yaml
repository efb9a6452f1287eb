version: 2
project_name: ductus

before:
  hooks:
    - bash .ci/notices.sh NOTICES.txt

builds:
  - main: ./cmd/ductus
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - CREDITS.md
      - NOTICES.txt
      - README*
      - CHANGELOG*
      - docs
      - examples

checksum:
  name_template: checksums.txt

release:
  github:
    owner: ductus
    name: ductus

changelog:
  disable: true # CHANGELOG.md is the record
