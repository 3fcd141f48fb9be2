#include "cli/timelapse.hpp"

#include <gif_lib.h>

#include "cli/eval/scoring.hpp"

namespace aco_edges::test {
namespace {

// Each frame as a viewer shows it, in RGB.
std::vector<Picture> frames_in(const char* file) {
  GifFileType* gif = DGifOpenFileName(file, nullptr);
  if (gif == nullptr || DGifSlurp(gif) != GIF_OK) throw std::runtime_error(file);
  std::vector<Picture> frames;
  for (int index = 0; index < gif->ImageCount; ++index) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif, index, &control);
    frames.push_back(draw(gif->SWidth, gif->SHeight, 3, [&](int x, int y, int channel) -> double {
      const int entry = gif->SavedImages[index].RasterBits[y * gif->SWidth + x];
      if (entry == control.TransparentColor) return frames.at(index - 1).at(x, y, channel);
      const GifColorType colour = gif->SColorMap->Colors[entry];
      return std::array{colour.Red, colour.Green, colour.Blue}[channel];
    }));
  }
  DGifCloseFile(gif, nullptr);
  return frames;
}

using Timelapse = InScratchFolder;

TEST_F(Timelapse, NeedsAnts) {
  put_discs(1);
  expect_error("images/0.png --no-ants --timelapse ants.gif", 2, "--no-ants");
}

TEST_F(Timelapse, DoesNotChangeTheResult) {
  put_discs(1);
  for (const std::string& preset : preset_names()) {
    run_ok("images/0.png -o plain.png --map strength --preset " + preset);
    run_ok("images/0.png -o watched.png --map strength --timelapse ants.gif --preset " + preset);
    EXPECT_EQ(text_of("plain.png"), text_of("watched.png"));
    const std::vector<Picture> frames = frames_in("ants.gif");
    // The counter lies below the image's 72 rows.
    const auto changes = [&](int top, int rows) {
      int count = 0;
      for (std::size_t i = 1; i < frames.size(); ++i) {
        const auto part = [&](const Picture& frame) {
          return draw(frame.width, rows, 1, [&](int x, int y, int) { return frame.at(x, top + y, 2); });
        };
        count += static_cast<int>(part(frames[i]) != part(frames[i - 1]));
      }
      return count;
    };
    EXPECT_GE(changes(0, 72), 40) << preset;
    EXPECT_GE(changes(74, 20), 40) << preset;
  }
}

TEST_F(Timelapse, ShowsAntsAndGrowingTrailsWhereTheyAre) {
  put("wide.png", png_file(draw(1280, 40, 1, [](int, int, int) { return 0; })));
  cli::Timelapse timelapse(io::read_image("wide.png"));
  // The colony's grid is a quarter of the image, and the animation a half.
  Snapshot snapshot{
      .width = 320, .height = 10, .pheromone = std::vector(3200, 1.0F), .ants = {{92, 2}, {150, 2}}};
  for (const float level : {2.0F, 5.0F}) {
    snapshot.pheromone[5 * 320 + 30] = level;
    snapshot.ants[0].x += 4;
    timelapse.add(snapshot);
  }
  io::write_file("ants.gif", timelapse.encode());

  const std::vector<Picture> frames = frames_in("ants.gif");
  ASSERT_EQ(frames.size(), 4);
  ASSERT_EQ(frames[0].width, 640);
  constexpr int green = 1, blue = 2;
  EXPECT_LT(frames[0].at(61, 11, green), frames[1].at(61, 11, green));
  EXPECT_LT(frames[1].at(61, 11, green), frames[2].at(61, 11, green));
  EXPECT_EQ(frames[2].at(62, 11, green), frames[0].at(62, 11, green));
  EXPECT_EQ(frames[2].at(200, 4, blue), 255);
  EXPECT_EQ(frames[1].at(192, 4, blue), 255);
  EXPECT_EQ(frames[2].at(196, 4, blue), 190);                         // The way between.
  EXPECT_EQ(frames[2].at(300, 4, blue), frames[0].at(300, 4, blue));  // An ant that does not move.
  EXPECT_EQ(frames[3].at(200, 4, blue), frames[0].at(200, 4, blue));
}

}  // namespace
}  // namespace aco_edges::test
