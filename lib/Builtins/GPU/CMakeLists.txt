oclc_add_builtins(oclcGPUBuiltins gpu Collectives.cl DoubleMath.cl Math.cl)
oclc_add_builtins(oclcAMDBuiltins amd AMD.cl AMDImages.cl)
oclc_add_builtins(oclcNVIDIABuiltins nvidia
  NVIDIA.cl NVIDIAConvert.cl NVIDIAImages.cl)
