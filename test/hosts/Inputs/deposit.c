/* Without -mbmi2 this aborts the back end. */
unsigned pdep(unsigned, unsigned) __asm__("llvm.x86.bmi.pdep.32");
unsigned deposit(unsigned x) { return pdep(x, x); }
