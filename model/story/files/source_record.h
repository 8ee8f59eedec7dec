#pragma once

#include "storage/exchange/story/story_source.h"

#include <map>

namespace skein {

/// The parts of a passage that change independently. `Others` is every other field that its file holds.
enum class PassagePart { Name, Text, Tags, Position, Others };
inline constexpr std::array allPassageParts = {PassagePart::Name, PassagePart::Text, PassagePart::Tags,
                                               PassagePart::Position, PassagePart::Others};
PassagePart partOf(Name key);

/// Enough to tell which parts of a passage have changed. An absent or empty part is 0.
struct PassageHashes {
    static PassageHashes of(const Content& content, StorySyntax syntax);
    /// Blank space at either end does not count, since Twine trims it.
    static uint64_t ofText(std::string_view text);

    uint64_t operator[](PassagePart part) const { return parts[size_t(part)]; }
    friend bool operator==(const PassageHashes&, const PassageHashes&) = default;

    std::array<uint64_t, allPassageParts.size()> parts{};
};

/// What a story's files held when they were imported or exported, and how they were laid out. It has no passage's
/// text: the passages' own histories do.
struct SourceRecord {
    struct Entry {
        SourcePiece::Role role = SourcePiece::Role::Passage;
        Index file = 0;
        Uuid id = {};
        PassageHashes hashes = {};
        std::string gap = {};

        bool hasContent() const { return role <= SourcePiece::Role::Code; }
        /// Scripts and style sheets are properties of the store.
        Kind kind() const { return role == SourcePiece::Role::Code ? Kind::Property : Kind::Node; }
    };

    bool isExport = false;
    std::string name = {};
    Micros time = 0;
    std::vector<SourceFile> files = {};
    std::vector<Entry> entries = {};
    std::map<std::string, uint64_t> facts = {}; // a hash of each value

    /// `ids` has one for each piece.
    static SourceRecord of(const StorySource& story, std::span<const Uuid> ids);
    /// "The import of “July.html” on …".
    QString title() const;

    /// Oldest first. They are properties of the store, so every writer has them.
    static std::vector<SourceRecord> importsIn(const Snapshot& graph);
    static std::optional<SourceRecord> latestImportIn(const Snapshot& graph);
    void addAsImport(ChangeSet& changes, const Snapshot& graph) const;

    /// An export changes no store, so these are kept in the device's app data.
    static std::vector<SourceRecord> exportsIn(const QString& appDataPath);
    Status saveAsExport(const QString& appDataPath) const;
};

/// The title, format, start and other facts of `story` as one set of fields.
Content factFieldsOf(const StorySource& story, std::span<const Uuid> ids);

/// The ids of scripts and style sheets start so.
constexpr std::string_view storyCodePrefix = "story/code/";
/// Every live passage, then every script and style sheet.
std::vector<ElementRef> storyElementsOf(const Snapshot& graph);

} // namespace skein
