#pragma once

#include "storage/exchange/story/passage.h"

#include <QStringList>

namespace skein {

enum class StorySyntax : uint8_t { Twee, Yarn };

/// What StoryFacts::format is for Yarn.
constexpr std::string_view yarnFormat = "Yarn";
StorySyntax syntaxOf(const StoryFacts& facts);
/// In capitals; empty if it has none.
QString ifidOf(const StoryFacts& facts);

QString countedPassages(size_t number);

/// What one file has besides its passages.
struct SourceFile {
    std::string name = {}; // from the project's folder, with slashes
    bool hasByteOrderMark = false;
    std::string lineEnd = "\n";
    std::string opening = {}; // before the first passage
    std::string closing = {};

    bool isProject() const { return name.ends_with(".yarnproject"); }
    friend bool operator==(const SourceFile&, const SourceFile&) = default;
};

struct SourcePiece {
    enum class Role : uint8_t {
        Passage,
        Code,  // a script or a style sheet
        Title, // Twee's StoryTitle and StoryData, which have no content: `gap` is all of them
        Data,
    };

    Role role = Role::Passage;
    Index file = 0;
    Content content = {};
    std::string gap = {}; // the blank space after it

    bool hasContent() const { return role <= Role::Code; }
};

/// One story as its files hold it: read and checked but not matched against a store, or ready to be written.
struct StorySource {
    StorySyntax syntax = StorySyntax::Twee;
    QString name = {};     // of the file or folder, for people
    bool isWhole = false;  // there are no other files to the story
    bool isSpelled = true; // false for HTML, whose spelling no export can use
    StoryFacts facts = {}; // without its start, which has no id yet
    std::string start = {};
    std::vector<SourceFile> files = {};
    std::vector<SourcePiece> pieces = {};
    QStringList warnings = {};

    size_t passageCount() const;
};

namespace keys {
Name ifid();       // among StoryFacts::others
Name sourceFile(); // of a Yarn node
/// A Yarn node's "when:" headers, as a text or a list of texts. They make it one of a group that shares its name.
Name when();
} // namespace keys

/// A field that Skein has no use for is kept under its own name after this.
std::string_view foreignFieldPrefix(StorySyntax syntax);
Name twineKey(std::string_view field);
/// A passage of this size has no "twine:size".
constexpr std::string_view usualCardSize = "100,100";
/// Fails past limits::tableColumns.
Status checkFieldCount(size_t count);
/// Whether files hold the property. The rest, such as marked endings, stay in the store.
bool isFiledKey(Name key, StorySyntax syntax);
/// Empty if the property is absent.
std::string_view textIn(const Content& content, Name key);
std::optional<ValueView> findIn(const Content& content, Name key);
/// The items of a list, or one text alone.
std::vector<std::string_view> textsIn(const Content& content, Name key);
/// Removes the property if there are none.
void setTexts(Content& content, Name key, const std::vector<std::string_view>& texts);

/// "script" or "stylesheet" if the passage is tagged so.
std::string_view codeTagOf(const Content& content);
/// What Twine calls the one script or style sheet of a story.
std::string_view twineCodeName(std::string_view tag);

} // namespace skein
