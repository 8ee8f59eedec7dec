#include "storage/fgraph/failure.h"

#include <array>

namespace skein::fgraph {
namespace {

constexpr std::array<std::pair<std::string_view, ErrorCode>, 11> faultKinds = {{
    {"NotFound", ErrorCode::NotFound},
    {"Conflict", ErrorCode::AlreadyExists},
    {"SchemaError", ErrorCode::BadInput},
    {"TypeError", ErrorCode::BadInput},
    {"QueryError", ErrorCode::BadInput},
    {"FormatError", ErrorCode::NotAStore},
    {"ReadOnly", ErrorCode::Unsupported},
    {"TooLarge", ErrorCode::TooLarge},
    {"Unsupported", ErrorCode::Unsupported},
    {"QueryError", ErrorCode::Cancelled},
    {"FormatError", ErrorCode::Io},
}};

} // namespace

std::string_view Failure::name() const
{
    return faultKinds[size_t(m_fault)].first;
}

Error Failure::toError() const
{
    return {faultKinds[size_t(m_fault)].second, QString::fromUtf8(what())};
}

void failWith(Fault fault, std::initializer_list<std::string_view> parts)
{
    std::string message;
    for (const std::string_view part : parts)
        message += part;
    throw Failure(fault, message);
}

} // namespace skein::fgraph
