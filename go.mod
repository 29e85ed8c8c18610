module github.com/tightspec/tightspec

go 1.26.0

require (
	github.com/gofrs/flock v0.13.2
	golang.org/x/text v0.44.0
)

require golang.org/x/sys v0.49.0 // indirect
