// The instructions of LLVM's binary operators and comparisons.

#ifndef OCLC_SPIRV_OPERATORTABLE_H
#define OCLC_SPIRV_OPERATORTABLE_H

#include "SPIRV/Words.h"
#include "llvm/IR/InstrTypes.h"

namespace oclc::spirv {

inline constexpr struct Operation {
  llvm::Instruction::BinaryOps Opcode;
  spv::Op Op;
  spv::Op OnBools = Op;
} Operations[] = {
    {llvm::Instruction::And, spv::OpBitwiseAnd, spv::OpLogicalAnd},
    {llvm::Instruction::Or, spv::OpBitwiseOr, spv::OpLogicalOr},
    {llvm::Instruction::Xor, spv::OpBitwiseXor, spv::OpLogicalNotEqual},
    {llvm::Instruction::Add, spv::OpIAdd, spv::OpLogicalNotEqual},
    {llvm::Instruction::Sub, spv::OpISub, spv::OpLogicalNotEqual},
    {llvm::Instruction::Mul, spv::OpIMul, spv::OpLogicalAnd},
    {llvm::Instruction::UDiv, spv::OpUDiv},
    {llvm::Instruction::SDiv, spv::OpSDiv},
    {llvm::Instruction::URem, spv::OpUMod},
    {llvm::Instruction::SRem, spv::OpSRem},
    {llvm::Instruction::Shl, spv::OpShiftLeftLogical},
    {llvm::Instruction::LShr, spv::OpShiftRightLogical},
    {llvm::Instruction::AShr, spv::OpShiftRightArithmetic},
    {llvm::Instruction::FAdd, spv::OpFAdd},
    {llvm::Instruction::FSub, spv::OpFSub},
    {llvm::Instruction::FMul, spv::OpFMul},
    {llvm::Instruction::FDiv, spv::OpFDiv},
    {llvm::Instruction::FRem, spv::OpFRem},
};

inline constexpr struct Relation {
  llvm::CmpInst::Predicate Predicate;
  spv::Op Op;
} Relations[] = {
    {llvm::CmpInst::ICMP_EQ, spv::OpIEqual},
    {llvm::CmpInst::ICMP_NE, spv::OpINotEqual},
    {llvm::CmpInst::ICMP_UGT, spv::OpUGreaterThan},
    {llvm::CmpInst::ICMP_UGE, spv::OpUGreaterThanEqual},
    {llvm::CmpInst::ICMP_ULT, spv::OpULessThan},
    {llvm::CmpInst::ICMP_ULE, spv::OpULessThanEqual},
    {llvm::CmpInst::ICMP_SGT, spv::OpSGreaterThan},
    {llvm::CmpInst::ICMP_SGE, spv::OpSGreaterThanEqual},
    {llvm::CmpInst::ICMP_SLT, spv::OpSLessThan},
    {llvm::CmpInst::ICMP_SLE, spv::OpSLessThanEqual},
    {llvm::CmpInst::FCMP_OEQ, spv::OpFOrdEqual},
    {llvm::CmpInst::FCMP_ONE, spv::OpFOrdNotEqual},
    {llvm::CmpInst::FCMP_OGT, spv::OpFOrdGreaterThan},
    {llvm::CmpInst::FCMP_OGE, spv::OpFOrdGreaterThanEqual},
    {llvm::CmpInst::FCMP_OLT, spv::OpFOrdLessThan},
    {llvm::CmpInst::FCMP_OLE, spv::OpFOrdLessThanEqual},
    {llvm::CmpInst::FCMP_UEQ, spv::OpFUnordEqual},
    {llvm::CmpInst::FCMP_UNE, spv::OpFUnordNotEqual},
    {llvm::CmpInst::FCMP_UGT, spv::OpFUnordGreaterThan},
    {llvm::CmpInst::FCMP_UGE, spv::OpFUnordGreaterThanEqual},
    {llvm::CmpInst::FCMP_ULT, spv::OpFUnordLessThan},
    {llvm::CmpInst::FCMP_ULE, spv::OpFUnordLessThanEqual},
    {llvm::CmpInst::FCMP_ORD, spv::OpOrdered},
    {llvm::CmpInst::FCMP_UNO, spv::OpUnordered},
};

} // namespace oclc::spirv

#endif
