; RUN: echo earlier > %t.dxil
; RUN: not %pack %s -o %t.dxil 2>&1 | FileCheck %s
; RUN: grep -x earlier %t.dxil

; CHECK: not-a-shader.ll: error: not a shader: the module has no !dx.shaderModel
define void @f() {
  ret void
}
