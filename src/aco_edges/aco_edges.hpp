// The whole public API. It needs neither CUDA nor OpenCV; <aco_edges/opencv.hpp> adapts cv::Mat.
#pragma once

#include "aco_edges/contours.hpp"
#include "aco_edges/detector.hpp"
#include "aco_edges/errors.hpp"
#include "aco_edges/image.hpp"
#include "aco_edges/parameters.hpp"
#include "aco_edges/regions.hpp"
#include "aco_edges/scores.hpp"
#include "aco_edges/tiles.hpp"
#include "aco_edges/units.hpp"
