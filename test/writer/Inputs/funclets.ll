target triple = "x86_64-pc-windows-msvc"
declare i32 @__CxxFrameHandler3(...)
declare void @may_throw()

define void @funclets(ptr %a, ptr %b) personality ptr @__CxxFrameHandler3 {
entry:
  store i32 0, ptr %a
  invoke void @may_throw() to label %next unwind label %dispatch
next:
  invoke void @may_throw() to label %done unwind label %dispatch
dispatch:
  %p = phi ptr [ %a, %entry ], [ %b, %next ]
  %switch = catchswitch within none [label %handler] unwind label %cleanup
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  store float 1.0, ptr %p
  call void @may_throw() [ "funclet"(token %catch) ]
  catchret from %catch to label %done
cleanup:
  %q = phi ptr [ %p, %dispatch ]
  %pad = cleanuppad within none []
  store i16 1, ptr %q
  cleanupret from %pad unwind to caller
done:
  ret void
}
