#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace skein {

/// The markup of a story format.
enum class Dialect : uint8_t {
    Unknown, // each passage is read as SugarCube if it has "<<" in it, and else as Harlowe
    Plain,   // links in brackets, and no macros
    Harlowe,
    SugarCube,
    Chapbook,
    Yarn,
};
/// From StoryFacts::format.
Dialect dialectOf(std::string_view format);

/// Some bytes of a passage's text.
struct TextSpan {
    uint32_t begin = 0;
    uint32_t end = 0;

    TextSpan() = default;
    TextSpan(size_t from, size_t to) : begin(uint32_t(from)), end(uint32_t(to)) {}
    bool isEmpty() const { return begin >= end; }
    std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
    friend bool operator==(const TextSpan&, const TextSpan&) = default;
};

enum class LinkKind : uint8_t {
    Choice,   // the player picks it
    Jump,     // the game follows it unasked
    Embed,    // the target's text is shown in its place
    Detour,   // Yarn goes there and comes back
    Back,     // to wherever the player came from
    External, // to an address outside the story
};

/// How a name is written in the text.
enum class Quoting : uint8_t { Bare, Double, Single, Attribute };

/// A passage's name in a text.
struct Mention {
    std::string name = {}; // without its escapes
    TextSpan target = {};  // within its quotes
    Quoting quoting = Quoting::Bare;
};

/// `name` is empty for Back and External links, and for those that can only be computed.
struct Link : Mention {
    LinkKind kind = LinkKind::Choice;
    /// `target` is an expression, unless a passage is called `name`.
    bool isComputed = false;
    /// The same words are the label and the target, as in [[Loft]].
    bool showsTarget = false;
    TextSpan whole = {};
    std::string label = {}; // what the player reads; empty if the game does not ask
    int guard = -1;         // see Markup::conditionOf()
    /// Putting `remains` in the place of `cut` takes the link out and leaves its words.
    TextSpan cut = {};
    std::string remains = {};
};

/// A story variable where it is read or set. Temporary ones are left out.
struct VariableUse {
    TextSpan name; // without the $
    bool isSet = false;
};

/// What a passage's text holds besides prose. Nothing in it is run or evaluated.
struct Markup {
    struct Hidden {
        TextSpan span;
        bool isComment = false;
    };
    struct Guard {
        TextSpan condition;
        bool isNegated = false;
        int outer = -1;
    };

    std::vector<Link> links;       // in the order of the text
    std::vector<Mention> mentions; // names that lead nowhere, as in visited("Loft")
    std::vector<VariableUse> variables;
    std::vector<Hidden> hidden; // what the player does not read, in order and without overlaps
    std::vector<Guard> guards;
    std::vector<TextSpan> macrosDefined; // the names of SugarCube's widgets
    bool stops = false;                  // it ends or restarts the game on purpose
    bool mayRunOut = false;              // in Yarn: some way through it meets no jump

    /// Takes time in proportion to the text, whatever is in it. Any thread.
    static Markup of(std::string_view text, Dialect dialect);

    /// "$lamp and not ($coins > 1)"; empty if nothing guards the link.
    std::string conditionOf(const Link& link, std::string_view text) const;
    /// The text without macros, tags and comments, and with the labels of links in brackets.
    std::string proseOf(std::string_view text) const;
};

/// Each Chinese or Japanese character counts as a word.
size_t countWords(std::string_view prose);
/// A name as it must be written at a mention.
std::string spelledFor(Quoting quoting, std::string_view name);

} // namespace skein
