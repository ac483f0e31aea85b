// CUDA without its headers: shared memory, barriers, atomics and libdevice.
#include <__clang_cuda_builtin_vars.h>
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))

extern "C" __device__ float __nv_expf(float);
extern "C" __device__ void __nv_sincosf(float, float *, float *);
extern "C" __device__ int printf(const char *, ...);

extern "C" __global__ __attribute__((launch_bounds(256))) void
sum_exp(const float *__restrict__ In, float *Total, unsigned Count) {
  __shared__ float Partial[256];
  unsigned I = blockIdx.x * blockDim.x + threadIdx.x;
  Partial[threadIdx.x] = I < Count ? __nv_expf(-In[I]) : 0;
  for (unsigned Half = 128; Half; Half /= 2) {
    __syncthreads();
    if (threadIdx.x < Half)
      Partial[threadIdx.x] += Partial[threadIdx.x + Half];
  }
  if (threadIdx.x == 0)
    __nvvm_atom_add_gen_f(Total, Partial[0]);
}

struct Range {
  int Low, High;
  double *Weight;
};

extern "C" __global__ void histogram(const int *In, int *Bins, Range Limits) {
  extern __shared__ unsigned Tickets[];
  int Value = In[threadIdx.x];
  Value = Value < Limits.Low ? Limits.Low : Value;
  Value = Value > Limits.High ? Limits.High : Value;
  Value += __nvvm_shfl_sync_down_i32(~0U, Value, 1, 31);
  __nvvm_atom_add_gen_i(&Bins[Value], 1);
  __nvvm_atom_cas_gen_i(Bins, 0, Value);
  __nvvm_atom_inc_gen_ui(Tickets, 17);
  __nvvm_membar_gl();
  float Sin, Cos;
  __nv_sincosf(__builtin_fabsf(Value * 0.1f), &Sin, &Cos);
  __nvvm_atom_add_gen_d(Limits.Weight, __builtin_fmaxf(Sin, Cos));
  if (__nvvm_bar0_popc(Value > 3) > 7)
    printf("%d\n", Value << 3 | (unsigned)Value >> 29);
}

extern "C" __global__ void publish(int *Flag, float *Data) {
  int Index = __atomic_load_n(Flag, __ATOMIC_ACQUIRE);
  Data[Index] = __builtin_floorf(Data[0]);
  __atomic_store_n(Flag, Index + 1, __ATOMIC_RELEASE);
}
