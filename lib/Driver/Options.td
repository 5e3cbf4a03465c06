// The one table of options: parser, --help, completion and manual page.

include "llvm/Option/OptParser.td"

// A host program may give the option to clBuildProgram and its relatives.
def InBuildOptions : OptionVisibility;

// The option goes to Clang as it is.
def ForClang : OptionFlag;

class Section<string title> : OptionGroup<title>, HelpText<title>;
def ActionSection : Section<"ACTIONS">;
def DependencySection : Section<"DEPENDENCY FILES">;
def DiagnosticSection : Section<"DIAGNOSTICS">;
def LanguageSection : Section<"LANGUAGE">;
def OptimizationSection : Section<"OPTIMISATION">;
def OutputSection : Section<"OUTPUT">;
def PreprocessorSection : Section<"PREPROCESSOR">;
def TargetSection : Section<"TARGET">;

class F<string name, string help> : Flag<["-"], name>, HelpText<help>;
class Long<string name, string help> : Flag<["--"], name>, HelpText<help>;
class J<string prefix, string name, string value, string help>
    : Joined<[prefix], name>, MetaVarName<value>, HelpText<help>;
class JS<string name, string value, string help>
    : JoinedOrSeparate<["-"], name>, MetaVarName<value>, HelpText<help>;

class Same<string name, Option other, string spelling>
    : F<name, "The same as " # spelling>, Alias<other>;

let Group = ActionSection in {
  def E : F<"E", "Only preprocess">;
  def fsyntax_only : F<"fsyntax-only", "Only check the sources">;
  def c : F<"c", "Make an object of each input, to link later">;
  def create_library : F<"create-library", "Link the inputs into a library">,
                       Visibility<[DefaultVis, InBuildOptions]>;
  def help : Long<"help", "Print this text">;
  def version : Long<"version", "Print the version">;
  def : Same<"h", help, "--help">;
  def : Same<"help", help, "--help">;
  def print_editor_flags : Long<"print-editor-flags", "Print the options with "
      "which clangd reads a source as oclc does, for compile_flags.txt">;
  def autocomplete : J<"--", "autocomplete=", "<word>",
                       "Print the options that start with <word>, for a shell">;
  def serve : Long<"serve", "Build for the runtime, which starts oclc so">;
}

let Group = OutputSection in {
  def o : JS<"o", "<file>", "Write to <file>, or to standard output for -">;
  def S : F<"S", "Write assembly, or LLVM IR as text with -emit-llvm">;
  def emit_llvm : F<"emit-llvm", "Write the LLVM module that the code "
                    "generator would get, or with -c the front end's">;
  def embed : J<"--", "embed=", "<name>",
                "Write the output as a C header with the array <name>">;
  def standalone : Long<"standalone", "Write an ELF object in which each "
                        "kernel is a C function that needs no OpenCL">;
  def shared : F<"shared", "The same as a shared library">;
  def header : J<"--", "header=", "<file>",
                 "Declare those functions in a header for C and C++">;
  def prefix : J<"--", "prefix=", "<text>",
                 "Start the names of those functions and their structs so">;
  def reflect : J<"--", "reflect=", "<file>",
                  "Describe the kernels and their arguments in JSON">;
  def report : Long<"report", "Print what each kernel will cost">;
  def report_json : Long<"report=json", "The same in JSON, for a CPU">;
  def g : F<"g", "Add source lines, and with -O0 a CPU's variables">,
          Visibility<[DefaultVis, InBuildOptions]>;
  let Visibility = [DefaultVis, InBuildOptions] in {
    def g0 : F<"g0", "Undo an earlier -g">;
    foreach name = ["g1", "g2", "g3", "ggdb", "gline-tables-only"] in
      def : Same<name, g, "-g">;
  }
}

let Group = TargetSection in {
  def target : J<"--", "target=", "<name>", "Compile for <name>">;
  def : Separate<["-", "--"], "target">, Alias<target>, MetaVarName<"<name>">,
        HelpText<"The same as --target=">;
  def mcpu : J<"-", "mcpu=", "<name>", "Compile for the processor <name>. "
               "For a CPU, a list with commas gives a version for each">;
  def device : J<"--", "device=", "<file>", "Compile to SPIR-V for the devices "
                 "that `clinfo --json` has described in <file>">;
  def : J<"-", "march=", "<name>", "The same as -mcpu=">, Alias<mcpu>;
  def spirv_version : J<"--", "spirv-version=", "<1.N>",
                        "Use no newer SPIR-V than this">,
                      Values<"1.0,1.1,1.2,1.3,1.4,1.5,1.6">;
  def keep_linkage : Long<"keep-linkage", "Export external functions from "
                          "SPIR-V and import undefined ones, for clLinkProgram">;
  def spec_constant : J<"--", "spec-constant=", "<id>=<bits>",
                        "Set a specialisation constant of a SPIR-V input">;
}

let Group = DependencySection in {
  def M : F<"M", "Only write a Make rule with the files that are read">;
  def MD : F<"MD", "Write a Make rule besides the output">;
  def MF : JS<"MF", "<file>", "Write the rule to <file>">;
  def MT : JS<"MT", "<target>", "Name the rule's target">;
  def MQ : JS<"MQ", "<target>", "Name the rule's target, quoted for Make">;
  def MP : F<"MP", "Add an empty rule for each header">;
  def : Same<"MM", M, "-M">;
  def : Same<"MMD", MD, "-MD">;
}

let Group = PreprocessorSection, Flags = [ForClang] in {
  def P : F<"P", "Leave line markers out of the output of -E">;
  def dM : F<"dM", "Print the macros in place of the output of -E">;
}

let Group = DiagnosticSection in {
  def fcolor_diagnostics : F<"fcolor-diagnostics",
                             "Use colour, also when not on a terminal">;
  def fno_color_diagnostics : F<"fno-color-diagnostics", "Use no colour">;
  foreach name = ["fdiagnostics-color", "fdiagnostics-color=always"] in
    def : Same<name, fcolor_diagnostics, "-fcolor-diagnostics">;
  foreach name = ["fno-diagnostics-color", "fdiagnostics-color=never"] in
    def : Same<name, fno_color_diagnostics, "-fno-color-diagnostics">;
  def v : F<"v", "Print the version, and the folders that are searched">,
          Flags<[ForClang]>;
}

let Visibility = [DefaultVis, InBuildOptions] in {
  let Group = LanguageSection in {
    def cl_std : J<"-", "cl-std=", "<version>", "The language; by default "
                   "CL1.2, or CLC++2021 for .clcpp files">;
    def : J<"-", "std=", "<version>", "The same as -cl-std=">, Alias<cl_std>;
    def x : JS<"x", "<language>", "Read sources as cl or clcpp, whatever "
               "their names">, Values<"cl,clcpp">;
    def cl_ext : CommaJoined<["-"], "cl-ext=">, MetaVarName<"<+a,-b>">,
                 HelpText<"Add extensions and features to the device, or take "
                          "them away; 'all' stands for all">;
    def : F<"cl-fp16-enable", "The same as -cl-ext=+cl_khr_fp16">,
          Alias<cl_ext>, AliasArgs<["+cl_khr_fp16"]>;
    def : F<"cl-fp64-enable", "The same as -cl-ext=+cl_khr_fp64">,
          Alias<cl_ext>, AliasArgs<["+cl_khr_fp64"]>;
    def cl_zero_init_local : Flag<["-"], "cl-zero-init-local-mem-vars">;
    let Flags = [ForClang] in {
      def cl_single_precision_constant : F<"cl-single-precision-constant",
          "Take floating-point constants as float">;
      def cl_uniform_work_group_size : F<"cl-uniform-work-group-size",
          "Require that the local size divides the global size">;
      def cl_correctly_rounded : F<"cl-fp32-correctly-rounded-divide-sqrt",
          "Round float division and sqrt correctly">;
      def fwrapv : F<"fwrapv", "Let signed integers wrap around">;
      def fconstexpr_steps : J<"-", "fconstexpr-steps=", "<n>",
          "Allow a constant expression <n> steps">;
      def fconstexpr_depth : J<"-", "fconstexpr-depth=", "<n>",
          "Allow a constant expression <n> nested calls">;
      def ftemplate_depth : J<"-", "ftemplate-depth=", "<n>",
          "Allow <n> nested instantiations of templates">;
    }
    def fno_strict_aliasing : F<"fno-strict-aliasing",
                                "Let pointers of any two types alias">;
    def fstrict_aliasing : F<"fstrict-aliasing",
                             "Undo an earlier -fno-strict-aliasing">;
    def Xclang : Separate<["-"], "Xclang">, MetaVarName<"<option>">,
                 HelpText<"Accepted for -finclude-default-header and "
                          "-fdeclare-opencl-builtins, which are the default">,
                 Values<"-finclude-default-header,-fdeclare-opencl-builtins">;
  }

  let Group = PreprocessorSection, Flags = [ForClang] in {
    def D : JS<"D", "<name>[=<value>]", "Define a macro">;
    def U : JS<"U", "<name>", "Undefine a macro">;
    def I : JS<"I", "<folder>", "Search <folder> for included files">;
    def isystem : JS<"isystem", "<folder>",
                     "Search <folder> too, and give no warnings for its files">;
    def iquote : JS<"iquote", "<folder>",
                    "Search <folder> for files whose names are in quotes">;
    def idirafter : JS<"idirafter", "<folder>", "Like -isystem, but later">;
    def imacros : JS<"imacros", "<file>", "Define the macros of <file> first">;
    def include_file : JS<"include", "<file>", "Include <file> first">;
  }

  let Group = DiagnosticSection in {
    let Flags = [ForClang] in {
      def W : J<"-", "W", "<warning>", "Enable one of Clang's warnings; also "
                "-Wno-<warning>, -Wall and -Werror">;
      def w : F<"w", "Give no warnings">;
      def pedantic : F<"pedantic", "Warn about language extensions">;
      def pedantic_errors : F<"pedantic-errors", "Refuse language extensions">;
    }
    def ferror_limit : J<"-", "ferror-limit=", "<n>",
                         "Stop after <n> errors, or never for 0">;
  }

  let Group = OptimizationSection in {
    def O : J<"-", "O", "<level>", "Optimise at a level from 0 to 3; 2 by default. "
              "-O and -Og are -O1, and -Os and -Oz are -O2">,
            Values<"0,1,2,3">;
    def Ofast : F<"Ofast", "The same as -O3 -cl-fast-relaxed-math">;
    def builtins : J<"--", "builtins=", "<library>", "Take the builtin functions "
                     "from oclc, the default, or from libclc where it has them">,
                   Values<"oclc,libclc">;
    def cl_opt_disable : F<"cl-opt-disable", "The same as -O0">;
    def fvector_width : J<"-", "fvector-width=", "<n>",
                          "Run <n> work-items at a time on a CPU">,
                        Values<"1,2,4,8,16,32,64">;
    def fno_shortcut : CommaJoined<["-"], "fno-shortcut=">,
                       MetaVarName<"<a,b>">,
                       HelpText<"Do without these shortcuts on a CPU, or "
                                "without 'all'">;
    let Flags = [ForClang] in {
      def cl_mad_enable : F<"cl-mad-enable", "Allow a less accurate a * b + c">;
      def cl_no_signed_zeros : F<"cl-no-signed-zeros", "Ignore the sign of zero">;
      // As older specifications spell it among the link options.
      def : Same<"cl-no-signed-zeroes", cl_no_signed_zeros, "-cl-no-signed-zeros">;
      def : Same<"fno-signed-zeros", cl_no_signed_zeros, "-cl-no-signed-zeros">;
      def cl_unsafe_math : F<"cl-unsafe-math-optimizations",
          "Allow optimisations that break IEEE 754">;
      def cl_finite_math_only : F<"cl-finite-math-only",
          "Assume that there are no infinities or NaNs">;
      def cl_fast_relaxed_math : F<"cl-fast-relaxed-math",
          "Unsafe and finite math, and faster math functions">;
      def : Same<"funsafe-math-optimizations", cl_unsafe_math,
                 "-cl-unsafe-math-optimizations">;
      def : Same<"ffinite-math-only", cl_finite_math_only, "-cl-finite-math-only">;
      def : Same<"ffast-math", cl_fast_relaxed_math, "-cl-fast-relaxed-math">;
      def ffp_contract : J<"-", "ffp-contract=", "<mode>",
          "Fuse a * b + c never (off), within an expression (on) or always (fast)">,
          Values<"off,on,fast">;
    }
    def cl_denorms_are_zero : F<"cl-denorms-are-zero",
        "Allow denormal numbers to be flushed to zero">;
    def cl_strict_aliasing : F<"cl-strict-aliasing", "Accepted; the default">;
    def cl_kernel_arg_info : F<"cl-kernel-arg-info", "Accepted; the default">;
    def cl_no_subgroup_ifp : F<"cl-no-subgroup-ifp", "Accepted; the default">;
    def enable_link_options : F<"enable-link-options",
        "Accepted with -create-library">;
  }
}
