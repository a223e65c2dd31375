module timing

go 1.24

require kriga v1.0.0

replace kriga => ../../../bindings/go
