// Stands in for the driver of CUDA 11.4. The runtime asks for its version, and then gives up.
extern "C" int cuDriverGetVersion(int* version) {
  *version = 11040;
  return 0;
}

extern "C" int cuInit(unsigned /*flags*/) { return 0; }
