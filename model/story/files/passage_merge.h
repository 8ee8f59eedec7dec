#pragma once

#include "model/story/files/source_record.h"

namespace skein {

/// Whose change counts where the store and the file both changed the same thing.
enum class ClashChoice { Both, Store, File };

/// Whether the text still shows both sides of a clash.
bool hasClashMarks(std::string_view text);

/// One passage with the changes of both the store and a file.
struct PassageMerge {
    struct Sides {
        const Snapshot& graph;
        ElementRef passage; // live
        const Content& filed;
        std::optional<PassageHashes> base; // none if the two sides have no known common state
        StorySyntax syntax;
        /// False for a field that the file's program does not keep, so that its absence deletes nothing.
        std::function<bool(Name)> fileCanHold;
        /// Gives a text the new names of the passages that either side renamed.
        std::function<std::string(std::string_view)> withNewNames;
        ClashChoice choice;
    };

    static PassageMerge of(const Sides& sides);

    Content content;
    QStringList clashes; // what both changed, in words
};

} // namespace skein
