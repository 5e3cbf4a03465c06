// Local arrays that get another layout must hold what they held.

#include "Fixture.h"

#include <random>
#include <sstream>

using namespace utest;

// A work-item reads a stretch of its own row, or of the mirrored one. The
// stretch may run over either end of that row.
static constexpr char Stretches[] = R"(
  kernel void k(global int *Out) {
    local CELL Tile[ROWS][COLUMNS];
    int X = get_local_id(0), Y = get_local_id(1);
    for (int Column = 0; Column < COLUMNS; ++Column)
      if (Column % (int)get_local_size(1) == Y)
        Tile[X][Column] = (X * COLUMNS + Column) % 127;
    barrier(CLK_LOCAL_MEM_FENCE);
    int Row = MIRRORS ? ROWS - 1 - X : X;
    uint Sum = 0;
    for (int Step = FIRST; Step < END; ++Step) {
      int Index = Row * COLUMNS + Y + Step;
      if (Index >= 0 && Index < ROWS * COLUMNS)
        Sum = Sum * 31 + ((local CELL *)Tile)[Index];
    }
    Out[Y * ROWS + X] = Sum;
  })";

TEST(LocalArrays, AnIndexMayRunOverTheEndOfItsRow) {
  std::mt19937 Random(1);
  auto Between = [&](int Least, int Most) {
    return Least + int(Random() % (Most - Least + 1));
  };
  for (int Case = 0; Case < 40; ++Case) {
    int Rows = Between(5, 33), Columns = Between(8, 40), Height = Between(1, 4);
    int First = Between(-1, 2), End = Columns - Height + 1 + Between(-2, 1);
    int Mirrors = Between(0, 1);
    std::ostringstream Options;
    Options << "-DCELL=" << std::array{"char", "short", "int", "long"}[Case % 4]
            << " -DROWS=" << Rows << " -DCOLUMNS=" << Columns
            << " -DFIRST=" << First << " -DEND=" << End
            << " -DMIRRORS=" << Mirrors;
    Ints Expected;
    for (int Y = 0; Y < Height; ++Y)
      for (int X = 0; X < Rows; ++X) {
        int Start = ((Mirrors ? Rows - 1 - X : X) * Columns) + Y;
        unsigned Sum = 0;
        for (int Index = std::max(Start + First, 0);
             Index < std::min(Start + End, Rows * Columns); ++Index)
          Sum = (Sum * 31) + (Index % 127);
        Expected.push_back(int(Sum));
      }
    Buffer Out = bufferOf(Ints(Expected.size()));
    kernelOf(Stretches, Options.str())
        .run({{size_t(Rows), size_t(Height)}, {size_t(Rows), size_t(Height)}},
             Out);
    EXPECT_EQ(Out.read<int>(), Expected)
        << Options.str() << ", height " << Height;
  }
}
