#pragma once

#include "storage/graph/element.h"

#include <QString>
#include <vector>

namespace skein {

/// From the gravest down. Those up to DamagedRecord mean that the graph may lack something.
enum class NoticeCode {
    CloudOnly,
    Unknown,
    Unreadable,
    EmptyFile,
    TornTail,
    Arriving,
    Missing,
    Diverged,
    MixedFiles,
    DamagedFile,
    DamagedRecord,
    JunkLine,
    DanglingEdges,
    Recovered,
    ConflictCopy,
    AppData,
    Restored,
    // Only a check finds these.

    BadSignature,
    StaleIndex,
    BrokenRule,
    FutureClock,
    RefusedName,
    UnregisteredWriter,
    UncheckedSignature,
    TemporaryFile,
    Version1File,
    StaleLabels,
};

enum class Severity { Error, Warning, Note };

/// What is common to all notices of one code.
struct NoticeKind {
    const char* name;
    Severity severity;
    const char* syncState; // null if it is no matter of syncing
    const char* title;
    const char* meaning;
    const char* advice;
};

/// Something that reading a store skipped, that may be missing from it, or that a check found.
struct Notice {
    NoticeCode code = NoticeCode::JunkLine;
    QString message;
    QString path = {}; // from the store's root; empty if it concerns the whole store
    qint64 line = 0;
    ElementRef element = {};
    QString repair = {}; // exactly what Store::repair() would do about it, if anything

    bool isFetchable = false; // by Store::download()
    bool isKeptHere = false;  // so that Store::putBackMissing() would mend it

    bool meansIncomplete() const { return code <= NoticeCode::DamagedRecord; }
    const NoticeKind& kind() const;
    QString codeName() const { return QLatin1String(kind().name); }
    QString text() const;
    friend bool operator==(const Notice&, const Notice&) = default;
};

bool isComplete(const std::vector<Notice>& notices);
QString severityName(Severity severity);

} // namespace skein
