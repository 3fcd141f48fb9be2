// Shapes whose outlines are known to a fraction of a pixel, and what measures the contours of them.
#pragma once

#include <functional>

#include "support/scenes.hpp"

namespace aco_edges::testing {

// Each pixel is the mean of grey(x, y) over its area, plus Gaussian noise. (0, 0) is the first one's centre.
Picture<> drawn(int width, int height, const std::function<double(double, double)>& grey, double noise = 0,
                unsigned seed = 1);

Picture<> disc(int side, double x, double y, double diameter, double noise);

std::vector<Contour> contours_of(const std::string& parameters, const ImageView& image, double simplify = 0);

// The parts into which the edges cut the image.
int regions_of(const Result& found);

// The share of both maps' edge pixels that the other lacks, from `first_row` down.
double changed_share(const Result& one, const Result& other, int first_row = 0);

}  // namespace aco_edges::testing
