; What compiled code expects of a C library. LLVM calls the first four for 128-bit arithmetic, so
; they may not multiply or shift by a variable in 128 bits themselves.

define i128 @__multi3(i128 %a, i128 %b) {
    %product = call i128 @wide_product(i128 %a, i128 %b)
    ret i128 %product
}

define i128 @wide_product(i128 %a, i128 %b) alwaysinline {
    %a.low = trunc i128 %a to i64
    %b.low = trunc i128 %b to i64
    %a.high = call i64 @high_half(i128 %a)
    %b.high = call i64 @high_half(i128 %b)
    %a0 = and i64 %a.low, 4294967295
    %a1 = lshr i64 %a.low, 32
    %b0 = and i64 %b.low, 4294967295
    %b1 = lshr i64 %b.low, 32
    %p00 = mul i64 %a0, %b0
    %p01 = mul i64 %a0, %b1
    %p10 = mul i64 %a1, %b0
    %p11 = mul i64 %a1, %b1
    %carry0 = lshr i64 %p00, 32
    %middle = add i64 %p10, %carry0
    %middle.low = and i64 %middle, 4294967295
    %other = add i64 %p01, %middle.low
    %carry1 = lshr i64 %middle, 32
    %carry2 = lshr i64 %other, 32
    %cross1 = mul i64 %a.low, %b.high
    %cross2 = mul i64 %a.high, %b.low
    %carries = add i64 %carry1, %carry2
    %crosses = add i64 %cross1, %cross2
    %above = add i64 %carries, %crosses
    %high = add i64 %p11, %above
    %low = mul i64 %a.low, %b.low
    %product = call i128 @from_halves(i64 %low, i64 %high)
    ret i128 %product
}

; Numbers of 32 bits cannot overflow, which spares the call to __multi3.
define {i64, i1} @checked_product(i64 %a, i64 %b) alwaysinline {
    %a.raised = add i64 %a, 2147483648
    %b.raised = add i64 %b, 2147483648
    %both = or i64 %a.raised, %b.raised
    %are.small = icmp ult i64 %both, 4294967296
    br i1 %are.small, label %small, label %large
small:
    %product = mul i64 %a, %b
    %plain = insertvalue {i64, i1} zeroinitializer, i64 %product, 0
    ret {i64, i1} %plain
large:
    %checked = call {i64, i1} @llvm.smul.with.overflow.i64(i64 %a, i64 %b)
    ret {i64, i1} %checked
}

define i128 @__ashlti3(i128 %a, i32 %by) {
    %low = trunc i128 %a to i64
    %high = call i64 @high_half(i128 %a)
    %is.far = icmp uge i32 %by, 64
    %upper = select i1 %is.far, i64 %low, i64 %high
    %lower = select i1 %is.far, i64 0, i64 %low
    %count = zext i32 %by to i64
    %new.high = call i64 @llvm.fshl.i64(i64 %upper, i64 %lower, i64 %count)
    %new.low = call i64 @llvm.fshl.i64(i64 %lower, i64 0, i64 %count)
    %shifted = call i128 @from_halves(i64 %new.low, i64 %new.high)
    ret i128 %shifted
}

define i128 @__lshrti3(i128 %a, i32 %by) {
    %shifted = call i128 @shifted_right(i128 %a, i32 %by, i64 0)
    ret i128 %shifted
}

define i128 @__ashrti3(i128 %a, i32 %by) {
    %high = call i64 @high_half(i128 %a)
    %sign = ashr i64 %high, 63
    %shifted = call i128 @shifted_right(i128 %a, i32 %by, i64 %sign)
    ret i128 %shifted
}

define internal i128 @shifted_right(i128 %a, i32 %by, i64 %fill) alwaysinline {
    %low = trunc i128 %a to i64
    %high = call i64 @high_half(i128 %a)
    %is.far = icmp uge i32 %by, 64
    %upper = select i1 %is.far, i64 %fill, i64 %high
    %lower = select i1 %is.far, i64 %high, i64 %low
    %count = zext i32 %by to i64
    %new.low = call i64 @llvm.fshr.i64(i64 %upper, i64 %lower, i64 %count)
    %new.high = call i64 @llvm.fshr.i64(i64 %fill, i64 %upper, i64 %count)
    %shifted = call i128 @from_halves(i64 %new.low, i64 %new.high)
    ret i128 %shifted
}

define internal i64 @high_half(i128 %a) alwaysinline {
    %shifted = lshr i128 %a, 64
    %half = trunc i128 %shifted to i64
    ret i64 %half
}

define internal i128 @from_halves(i64 %low, i64 %high) alwaysinline {
    %wide.low = zext i64 %low to i128
    %wide.high = zext i64 %high to i128
    %raised = shl i128 %wide.high, 64
    %whole = or i128 %wide.low, %raised
    ret i128 %whole
}

; Search takes only counts from 1 up apart, so zero and the subnormal numbers are left out.
define double @numba_frexp(double %number, ptr %power) {
    %bits = bitcast double %number to i64
    %biased = lshr i64 %bits, 52
    %exponent = sub i64 %biased, 1022
    %narrow = trunc i64 %exponent to i32
    store i32 %narrow, ptr %power
    %mantissa = and i64 %bits, 4503599627370495
    %fraction.bits = or i64 %mantissa, 4602678819172646912
    %fraction = bitcast i64 %fraction.bits to double
    ret double %fraction
}

; No array owns its memory, so there are no references to count.
define void @NRT_incref(ptr %owner) alwaysinline {
    ret void
}

define void @NRT_decref(ptr %owner) alwaysinline {
    ret void
}

declare {i64, i1} @llvm.smul.with.overflow.i64(i64, i64)
declare i64 @llvm.fshl.i64(i64, i64, i64)
declare i64 @llvm.fshr.i64(i64, i64, i64)
