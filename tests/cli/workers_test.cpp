// In this process, so that the GPU's way of sharing a detector can be driven with a CPU one.
#include "cli/detect/workers.hpp"

#include <numeric>

#include "cli/detect/batch.hpp"
#include "cli/program.hpp"

namespace aco_edges::test {
namespace {

class Workers : public InScratchFolder {
 protected:
  static constexpr std::size_t kGoodFiles = 70;  // More than two groups.

  Workers() {
    for (int i = 0; i < static_cast<int>(kGoodFiles); ++i) {
      const Picture picture = i % 10 == 0 ? noise(100 + i, 90, 3) : scene(1, i);
      put("in/" + std::to_string(i) + ".png", png_file(picture));
    }
    put("in/3-cut.png", "\x89PNG\r\n\x1A\n");
    put("in/5-nan.tif", tiff_file({{scene().mapped([](double) { return NAN; }), 32, 3}}));
  }

  static cli::Plan plan_for(const std::string& output) {
    cli::Request request;
    request.inputs = {"in"};
    request.output = output;
    return cli::make_plan(request);
  }

  void expect_maps_as_if_alone(const cli::Plan& plan) {
    Detector detector(parameters_, {"cpu", 1});
    std::size_t checked = 0;
    for (const cli::Task& task : plan.tasks) {
      if (!exists(task.output)) continue;
      const Result expected = detector.detect(io::read_image(task.input).view(), {.map = MapKind::strength});
      EXPECT_EQ(picture_in(task.output).samples,
                std::vector<double>(expected.values.begin(), expected.values.end()))
          << task.input;
      ++checked;
    }
    EXPECT_EQ(checked, kGoodFiles);
  }

  const Parameters parameters_ = Parameters().set("ants", 32).set("steps", 32);
  const cli::DetectSettings settings_{parameters_,
                                      cli::MapWriter({"strength"}, io::OutputFormat::tiff, parameters_)};
};

TEST_F(Workers, WorkersAroundOneDetectorFinishEveryGoodImage) {
  for (const std::size_t workers : {1, 5}) {
    const cli::Plan plan = plan_for(std::to_string(workers));
    cli::prepare_outputs(plan);
    cli::Round round{std::vector<std::size_t>(plan.tasks.size()), workers};
    std::iota(round.tasks.begin(), round.tasks.end(), 0);
    cli::BatchWork work(plan.tasks, settings_);
    Detector detector(parameters_, {"cpu", 1});
    EXPECT_TRUE(cli::run_in_groups(round, work, detector).empty());
    EXPECT_EQ(work.failed(), 2U);
    expect_maps_as_if_alone(plan);
  }
}

TEST_F(Workers, HandsItsJobsBackOnceTheGpuHasGivenUp) {
  const cli::Plan plan = plan_for("out");
  cli::prepare_outputs(plan);
  cli::BatchWork work(plan.tasks, settings_);
  Detector detector(parameters_, {"cpu", 1});
  cli::Item first{0, {io::read_image(plan.tasks[0].input, io::ReadOptions{})}};
  first.detection.emplace(detector.detect_all(first.input.decoded.image.view(), {.strength = true})).notice =
      "using the CPU";
  work.write(first);
  const cli::Round round{{1, 2, 3}, 2};
  EXPECT_EQ(cli::run_in_groups(round, work, detector), round.tasks);
}

TEST_F(Workers, ImagesOverAThreadsShareOfMemoryStillGetDone) {
  for (const std::size_t bytes_per_thread :
       {std::size_t{1}, std::size_t{250'000}, cli::kDefaultBytesPerThread}) {
    const cli::Plan plan = plan_for(std::to_string(bytes_per_thread));
    EXPECT_EQ(cli::run_batch(plan, settings_, {"cpu", 4}, bytes_per_thread), 1);
    expect_maps_as_if_alone(plan);
  }
}

TEST_F(Workers, AnImageOverItsShareIsPutOffUnread) {
  const cli::Plan plan = plan_for("out");
  cli::BatchWork work(plan.tasks, settings_);
  EXPECT_FALSE(work.read(0, 1000));
  EXPECT_EQ(work.failed(), 0U);
  EXPECT_TRUE(work.read(0, work.take_deferred().at(0).bytes));
}

}  // namespace
}  // namespace aco_edges::test
