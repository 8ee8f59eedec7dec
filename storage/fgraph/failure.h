#pragma once

#include "storage/result.h"

#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace skein::fgraph {

/// The nine errors of the specification, then two that it reports as QueryError and FormatError.
enum class Fault { NotFound, Conflict, Schema, Type, Query, Format, ReadOnly, TooLarge, Unsupported, Cancelled, Io };

/// What every function of the engine throws. attempt() turns it into a Result.
class Failure : public std::runtime_error {
public:
    Failure(Fault fault, const std::string& message) : std::runtime_error(message), m_fault(fault) {}

    Fault fault() const { return m_fault; }
    /// As the specification spells it, such as "SchemaError".
    std::string_view name() const;
    Error toError() const;

private:
    Fault m_fault;
};

[[noreturn]] void failWith(Fault fault, std::initializer_list<std::string_view> parts);

template <class... Parts>
[[noreturn]] void fail(Fault fault, const Parts&... parts)
{
    failWith(fault, {std::string_view(parts)...});
}

template <class Work, class Outcome = std::invoke_result_t<Work>>
std::conditional_t<std::is_void_v<Outcome>, Status, Result<Outcome>> attempt(const Work& work)
{
    try {
        if constexpr (std::is_void_v<Outcome>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const Failure& failure) {
        return failure.toError();
    }
}

} // namespace skein::fgraph
