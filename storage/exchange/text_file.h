#pragma once

#include "storage/result.h"

#include <string>
#include <vector>

namespace skein {

/// A whole file as UTF-8 without a byte order mark. "-" is standard input. A file marked as UTF-16 is converted;
/// any other must be UTF-8 or in `encoding`. With `limit`, only the whole lines within that many bytes.
Result<std::string> readTextFile(const QString& path, std::optional<size_t> limit = {}, const QString& encoding = {});

struct EncodingChoice {
    QString encoding;
    QString title;
    QString example;
};
/// If readTextFile() refused a file for its encoding: how the first odd word reads in the usual older ones.
std::vector<EncodingChoice> encodingChoices(const Error& refusal);

} // namespace skein
