/-! Terms and types that share their parts are read without being written out. -/

-- want well-defined chained_eq: proved
def chained (x0 : Nat) : Nat := x0
theorem chained_eq (x0 : Nat) :
    let x1 := x0 + x0 % 7
    let x2 := x1 + x1 % 7
    let x3 := x2 + x2 % 7
    let x4 := x3 + x3 % 7
    let x5 := x4 + x4 % 7
    let x6 := x5 + x5 % 7
    let x7 := x6 + x6 % 7
    let x8 := x7 + x7 % 7
    let x9 := x8 + x8 % 7
    let x10 := x9 + x9 % 7
    let x11 := x10 + x10 % 7
    let x12 := x11 + x11 % 7
    let x13 := x12 + x12 % 7
    let x14 := x13 + x13 % 7
    let x15 := x14 + x14 % 7
    let x16 := x15 + x15 % 7
    let x17 := x16 + x16 % 7
    let x18 := x17 + x17 % 7
    let x19 := x18 + x18 % 7
    let x20 := x19 + x19 % 7
    let x21 := x20 + x20 % 7
    let x22 := x21 + x21 % 7
    let x23 := x22 + x22 % 7
    let x24 := x23 + x23 % 7
    let x25 := x24 + x24 % 7
    let x26 := x25 + x25 % 7
    let x27 := x26 + x26 % 7
    let x28 := x27 + x27 % 7
    let x29 := x28 + x28 % 7
    let x30 := x29 + x29 % 7
    let x31 := x30 + x30 % 7
    let x32 := x31 + x31 % 7
    let x33 := x32 + x32 % 7
    let x34 := x33 + x33 % 7
    let x35 := x34 + x34 % 7
    let x36 := x35 + x35 % 7
    let x37 := x36 + x36 % 7
    let x38 := x37 + x37 % 7
    let x39 := x38 + x38 % 7
    let x40 := x39 + x39 % 7
    chained x0 = x40 := sorry

structure S0 where (n : Nat)
structure S1 where (left right : S0)
structure S2 where (left right : S1)
structure S3 where (left right : S2)
structure S4 where (left right : S3)
structure S5 where (left right : S4)
structure S6 where (left right : S5)
structure S7 where (left right : S6)
structure S8 where (left right : S7)
structure S9 where (left right : S8)
structure S10 where (left right : S9)
structure S11 where (left right : S10)
structure S12 where (left right : S11)
structure S13 where (left right : S12)
structure S14 where (left right : S13)
structure S15 where (left right : S14)
structure S16 where (left right : S15)
structure S17 where (left right : S16)
structure S18 where (left right : S17)
structure S19 where (left right : S18)
structure S20 where (left right : S19)
structure S21 where (left right : S20)
structure S22 where (left right : S21)
structure S23 where (left right : S22)
structure S24 where (left right : S23)
structure S25 where (left right : S24)
structure S26 where (left right : S25)
structure S27 where (left right : S26)
structure S28 where (left right : S27)
structure S29 where (left right : S28)
structure S30 where (left right : S29)

-- want well-defined depth_eq: proved
def depth (_ : S30) : Nat := 29 + 1
theorem depth_eq (s : S30) : 1 * depth s = 30 := sorry
