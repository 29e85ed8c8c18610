module github.com/tightspec/tightspec

go 1.26
