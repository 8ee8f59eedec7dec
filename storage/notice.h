#pragma once

#include <QString>

#include <vector>

namespace skein {

enum class NoticeCode {
    CloudOnly,
    Unreadable,
    EmptyFile,
    TornTail,
    Arriving,
    Missing,
    DamagedRecord,
    JunkLine,
    DanglingEdges,
    ConflictCopy,
    AppData,
};

/// Something that reading a store skipped, or that may be missing from it.
struct Notice {
    NoticeCode code = NoticeCode::JunkLine;
    QString message;
    QString path = {}; // from the store's root; empty if it concerns the whole store
    qint64 line = 0;

    /// Whether the graph may lack something because of it.
    bool meansIncomplete() const { return code <= NoticeCode::DamagedRecord; }
    QString codeName() const;
    QString text() const;

    friend bool operator==(const Notice&, const Notice&) = default;
};

bool isComplete(const std::vector<Notice>& notices);

} // namespace skein
