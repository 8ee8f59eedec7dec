#pragma once

namespace skein {

/// What to do about a file that has something in common with the store.
struct ImportChoices {
    enum class Overlap {
        Add,    // equal rows in different files are different events, unless one file has all of the other
        AddNew, // only rows that the store lacks
        Update, // the file replaces the earlier import that it is most like
    };

    Overlap overlap = Overlap::Add;
    /// Whether an id that means something only inside its file is one node even under another name.
    bool joinsClashes = false;
};

} // namespace skein
