// RUN: %{spirv} -cl-std=CL2.0 %s | FileCheck %s

// CHECK: OpCapability Pipes
// CHECK: OpReadPipe %uint %in %{{[0-9]+}} %uint_16 %uint_16
// CHECK: [[RESERVED:%[0-9]+]] = OpGroupReserveWritePipePackets %ReserveId %uint_2 %out %uint_4 %uint_16 %uint_16
// CHECK: OpPhi %ReserveId {{.*}}[[RESERVED]]
// CHECK: OpReservedWritePipe %uint %out
// CHECK: OpGroupCommitWritePipe %uint_2 %out
kernel void k(read_only pipe float4 in, write_only pipe float4 out) {
  float4 packet;
  reserve_id_t id = CLK_NULL_RESERVE_ID;
  if (read_pipe(in, &packet) == 0)
    id = work_group_reserve_write_pipe(out, 4);
  write_pipe(out, id, get_local_id(0), &packet);
  work_group_commit_write_pipe(out, id);
}
