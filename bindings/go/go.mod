module kriga

go 1.24
