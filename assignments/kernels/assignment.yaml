format: 1
title: Kernels against the roofline
introduction: |
  Write two kernels, as `rmsnorm.py` and `attention.py` or as notebook cells that define the two functions. You may use
  PyTorch ops, `torch.compile`, Triton, or a C++ or CUDA extension.

  An output must be a new, plain, finite tensor with the shape, dtype and device of the first argument, and the arguments
  must be left unchanged. Every element is compared with a float64 result. Its error may be twice that of a plain version
  that computes in fp32, plus a few units of rounding. Each named case earns an equal share.

  Speed is scored only if every case passes. Your efficiency is the roofline's least time over your time, with the peak
  and the bandwidth measured on the grading device. On a CPU that is one thread, in fp32; on a GPU it is in bf16.
  Compilation is not timed. A plain and a tuned kernel are timed on the same device, and set the scale for points.
device: auto
points: 100
problems: [rmsnorm, attention]
