"""Writes programs that pass oclc's limits into the working directory."""

from pathlib import Path


def kernel(expression: str) -> str:
    return f"kernel void k(global int *p) {{ *p = {expression}; }}\n"


def nested(opening: str, depth: int) -> str:
    return opening * depth + "1" + ")" * depth


FILES = {
    "brackets.cl": kernel(nested("(", 100_000)),
    "calls.cl": "int f0(int x) { return x; }\n"
    + "".join(f"int f{i + 1}(int x) {{ return f{i}(x); }}\n" for i in range(2000))
    + kernel("f2000(*p)"),
    "endless-include.cl": '#include "/dev/zero"\n',
    "include-bomb.cl": '#if __INCLUDE_LEVEL__ < 60\n'
    + "#include __FILE__\n" * 2 + "#endif\n",
    "include-cycle.cl": "#include __FILE__\n" * 2,
    "initialiser-index.cl": "constant int table[] = {[1000000000] = 1};\n",
    "initialiser-range.cl": "constant char table[9999][9999] = "
    "{[0 ... 9998] = {[0 ... 9998] = 1}};\n",
    "initialiser-size.cl": "constant char table[2000000000] = {1};\n"
    + kernel("table[*p]"),
    "macro-argument-bomb.cl": "#define D(x) x + x\n" + kernel(nested("D(", 60)),
    "macro-bomb.cl": "#define M0 1,\n"
    + "".join(f"#define M{i + 1} M{i} M{i}\n" for i in range(60))
    + "constant int table[] = {M60};\n",
    "macro-nesting.cl": "#define F(x) x\n" + kernel(nested("F(", 100_000)),
    "macro-string-bomb.cl": "#define Q(x) #x\n#define S(x) Q(x)\n"
    + kernel(nested("S(", 60)),
    "type-bomb.cl": "typedef char T0;\n"
    + "".join(f"typedef struct {{ T{i} a, b; }} T{i + 1};\n" for i in range(50))
    + "void f() { T50 t = {0}; }\n",
    "unary.cl": kernel("~" * 1_000_000 + "1"),
    "template-bomb.clcpp": """
        template <int N, class T> struct A { A<N - 1, T *> X; A<N - 1, T[1]> Y; };
        template <class T> struct A<0, T> {};
        A<60, int> Bomb;""",
    "template-depth.clcpp": "template <int N> struct A : A<N + 1> {};\nA<0> Deep;\n",
    "template-name.clcpp": "template <class, class> struct P {};\nusing T0 = int;\n"
    + "".join(f"using T{i + 1} = P<T{i}, T{i}>;\n" for i in range(60))
    + "void f(T60) {}\n" + kernel("(f(T60()), 1)"),
}

for name, text in FILES.items():
    Path(name).write_text(text)
