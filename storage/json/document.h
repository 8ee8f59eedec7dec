#pragma once

#include <nlohmann/json.hpp>

/// Small JSON documents, read without exceptions. Include this from .cpp files only: it is slow to compile.
namespace skein {

using Json = nlohmann::ordered_json;

/// Null if the text is not a JSON object of moderate depth.
Json parseDocument(std::string_view text);
/// Indented, with a final line break.
std::string documentText(const Json& document);
std::string compactText(const Json& document);

/// These give an empty value for a field that is absent or of another kind.
std::string textField(const Json& object, const char* key);
int64_t numberField(const Json& object, const char* key);
const Json& listField(const Json& object, const char* key);

} // namespace skein
