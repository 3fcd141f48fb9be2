// What worker.js calls. A request is JSON and then data; so is an answer.
#include "web/session.hpp"
#include "web/weights.hpp"

namespace aco_edges::web {
namespace {

struct AnswerPlaces {
  const char* json;
  std::size_t json_length;
  const char* data;
  std::size_t data_length;
};

std::string request_bytes;

Answer answer_or_failure(std::string_view json, std::string_view data) {
  static Session session;
  try {
    return session.answer(Json::parse(json), data);
  } catch (const MissingWeights& missing) {
    return {{{"missingWeights", missing.name}}};
  } catch (const std::bad_alloc&) {
    return {
        {{"error", "This needs more than the page's 2 GB of memory. Try fewer ants, or a larger scale."}}};
  } catch (const std::exception& error) {
    return {{{"error", error.what()}}};
  }
}

}  // namespace

extern "C" char* room_for_request(std::size_t length) {
  request_bytes.resize(length);
  return request_bytes.data();
}

// The answer lasts until the next.
extern "C" const AnswerPlaces* answer_request(std::size_t json_length) {
  static std::string json, data;
  static AnswerPlaces places;
  const std::string request = std::move(request_bytes);
  Answer answer = answer_or_failure(std::string_view(request).substr(0, json_length),
                                    std::string_view(request).substr(json_length));
  json = answer.json.dump(-1, ' ', false, Json::error_handler_t::replace);
  data = std::move(answer.data);
  places = {json.data(), json.size(), data.data(), data.size()};
  return &places;
}

}  // namespace aco_edges::web
