#include "app/cli/fgraph/invocation.h"

#include <charconv>
#include <sstream>

namespace skein::fgraph {
namespace {

struct Syntax {
    /// The kind of value that each takes, or nothing for a flag.
    std::map<std::string, std::string> options = {{"--help", ""}};
    std::vector<std::string> positionals;
    size_t required = 0;

    explicit Syntax(std::string_view text)
    {
        std::istringstream words{std::string(text)};
        for (std::string word; words >> word;) {
            const size_t equals = word.find('=');
            if (word.starts_with("--"))
                options[word.substr(0, equals)] = equals == std::string::npos ? "" : word.substr(equals + 1);
            else
                positionals.push_back(word.starts_with('[') ? word.substr(1, word.size() - 2) : word);
            required += word[0] != '-' && word[0] != '[';
        }
    }
};

} // namespace

bool isIntegerWord(std::string_view word)
{
    if (word.starts_with('+') || word.starts_with('-'))
        word.remove_prefix(1);
    return !word.empty() && word.find_first_not_of("0123456789_") == std::string_view::npos && word.front() != '_' &&
           word.back() != '_' && !word.contains("__");
}

int64_t integerOf(std::string_view word)
{
    std::string digits(word);
    std::erase_if(digits, [](char c) { return c == '_' || c == '+'; });
    int64_t number = 0;
    if (!isIntegerWord(word) || std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc())
        fail(Fault::Type, Json(word).brief(), " is not an integer of 64 bits.");
    return number;
}

void Arguments::store(const std::string& name, std::string_view kind, std::string value)
{
    if ((kind == "N" || kind == "TX" || kind == "FROM" || kind == "TO") && !isIntegerWord(value))
        throw UsageError(name + " must be an integer, not " + Json(value).brief() + '.');
    // Of --follow and --no-follow, the last one counts.
    if (name.starts_with("--no-"))
        m_values.erase("--" + name.substr(5));
    m_values[name].push_back(std::move(value));
}

std::span<char*> Arguments::parse(std::string_view syntax, std::span<char*> words, bool stopsAtWord)
{
    const Syntax expected(syntax);
    std::vector<std::string> plainWords;
    bool optionsEnded = false;
    for (size_t index = 0; index < words.size(); ++index) {
        const std::string word = words[index];
        if (optionsEnded || word == "-" || !word.starts_with('-')) {
            if (stopsAtWord)
                return words.subspan(index);
            plainWords.push_back(word);
            continue;
        }
        optionsEnded = word == "--";
        if (optionsEnded)
            continue;
        const size_t equals = word.find('=');
        const std::string name = word.substr(0, equals);
        const auto option = expected.options.find(name);
        if (option == expected.options.end())
            throw UsageError("There is no option " + Json(name).brief() + '.');
        const std::string& kind = option->second;
        const bool isJoined = equals != std::string::npos;
        if (kind.empty() ? isJoined : !isJoined && ++index == words.size())
            throw UsageError(name + (isJoined ? " takes no value." : " needs a value."));
        store(name, kind, isJoined ? word.substr(equals + 1) : words[index]);
    }
    if (has("--help"))
        return {};
    if (plainWords.size() < expected.required)
        throw UsageError(expected.positionals[plainWords.size()] + " is missing.");
    if (plainWords.size() > expected.positionals.size())
        throw UsageError(Json(plainWords[expected.positionals.size()]).brief() + " is one argument too many.");
    for (size_t index = 0; index < plainWords.size(); ++index)
        store(expected.positionals[index], expected.positionals[index], plainWords[index]);
    return {};
}

std::vector<std::string> Arguments::all(const std::string& name) const
{
    return has(name) ? m_values.at(name) : std::vector<std::string>();
}

std::optional<std::string> Arguments::text(const std::string& name) const
{
    return has(name) ? std::optional(m_values.at(name).back()) : std::nullopt;
}

std::optional<int64_t> Arguments::integer(const std::string& name) const
{
    return has(name) ? std::optional(integerOf(word(name))) : std::nullopt;
}

Json Arguments::json(const std::string& name) const
{
    return has(name) ? Json::parse(word(name), name) : Json();
}

Json Arguments::choice(const std::string& yes, const std::string& no) const
{
    if (has(yes) && has(no))
        throw UsageError("Give " + yes + " or " + no + ", not both.");
    return has(yes) || has(no) ? Json(has(yes)) : Json();
}

} // namespace skein::fgraph
