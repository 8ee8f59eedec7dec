#pragma once

#include <QString>

#include <optional>
#include <utility>
#include <variant>

namespace skein {

enum class ErrorCode {
    Io,
    NotFound,
    AlreadyExists,
    NotAStore,
    Unsupported,
    BadInput,
    TooLarge,
    Cancelled,
    Damaged,       // OpenOptions::salvages opens what is readable
    MixedFiles,    // each of a store's files is sound, but they do not belong together
    Rewritten,     // the store's history was erased or compacted; open it again
    Contested,     // an edit would overwrite work that its author has not seen
    MovedOrCopied, // only the user knows; open again with OpenOptions::relocation set
};

struct Error {
    ErrorCode code = ErrorCode::Io;
    QString message;
    QString path = {};
    qint64 line = 0;

    /// File, place and cause in one line.
    QString text() const
    {
        if (path.isEmpty())
            return message;
        if (line == 0)
            return QStringLiteral("%1: %2").arg(path, message);
        return QStringLiteral("%1, line %2: %3").arg(path, QString::number(line), message);
    }
};

template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : m_state(std::move(value)) {}
    Result(Error error) : m_state(std::move(error)) {}

    explicit operator bool() const { return m_state.index() == 0; }
    T& operator*() { return std::get<0>(m_state); }
    const T& operator*() const { return std::get<0>(m_state); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    const Error& error() const { return std::get<1>(m_state); }

private:
    std::variant<T, Error> m_state;
};

class [[nodiscard]] Status {
public:
    Status() = default;
    Status(Error error) : m_error(std::move(error)) {}

    explicit operator bool() const { return !m_error; }
    const Error& error() const { return m_error.value(); }

private:
    std::optional<Error> m_error;
};

} // namespace skein

/// Returns the error of a failed Status or Result to the caller.
#define SKEIN_TRY(expression)                                                                                          \
    if (auto skeinOutcome = (expression); !skeinOutcome)                                                               \
    return skeinOutcome.error()

/// Declares `name` as the value of a Result, or returns its error to the caller.
#define SKEIN_LET(name, expression)                                                                                    \
    auto name##Outcome = (expression);                                                                                 \
    if (!name##Outcome)                                                                                                \
        return name##Outcome.error();                                                                                  \
    auto& name = *name##Outcome // NOLINT(bugprone-macro-parentheses): a declarator
