#pragma once

#include "storage/fgraph/file/view.h"
#include "storage/fgraph/writing/transact.h"

#include <fstream>
#include <span>

namespace skein::fgraph {

struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The words of a command line, sorted under the names in a syntax such as "REF [ATTR] --depth=N --doc=TEXT --many".
/// N, TX, FROM and TO are integers.
class Arguments {
public:
    /// With `stopsAtWord`, returns the rest from the first word that is not an option.
    std::span<char*> parse(std::string_view syntax, std::span<char*> words, bool stopsAtWord);

    bool has(const std::string& name) const { return m_values.contains(name); }
    std::vector<std::string> all(const std::string& name) const;
    /// The last one given.
    std::optional<std::string> text(const std::string& name) const;
    std::string word(const std::string& name) const { return text(name).value_or(""); }
    std::optional<int64_t> integer(const std::string& name) const;
    /// Null if absent.
    Json json(const std::string& name) const;
    /// True or false for one of two opposite flags, and null for neither.
    Json choice(const std::string& yes, const std::string& no) const;

private:
    void store(const std::string& name, std::string_view kind, std::string value);

    std::map<std::string, std::vector<std::string>> m_values;
};

/// Decimal digits, with an optional sign and single underscores between them.
bool isIntegerWord(std::string_view word);
/// A TypeError beyond 64 bits.
int64_t integerOf(std::string_view word);

/// What a command needs from its surroundings. The database is opened only when asked for, after all usage checks.
class Invocation : public Arguments {
public:
    Database& open(Access access);
    View view();
    Guards guards() const { return {text("--operation-id"), integer("--if-basis-tx")}; }
    /// REF as a number or a name.
    Json reference() const;
    /// "-" is standard input.
    std::istream& openFile(const std::string& path);
    /// INPUT, which is inline text, "@file" or "-".
    std::istream& input();
    std::string wholeInput();
    void print(const Json& result) const;
    void print(const Report& report) { print(report.toJson(open(Access::Write))); }

private:
    QString databasePath() const;

    std::unique_ptr<Database> m_database;
    std::unique_ptr<std::istream> m_input;
};

constexpr size_t maxInputBytes = size_t(1) << 28;

struct Command {
    std::string_view name;
    std::string syntax;
    std::string_view summary;
    void (*run)(Invocation&);
};

std::vector<Command> readingCommands();
std::vector<Command> writingCommands();

} // namespace skein::fgraph
