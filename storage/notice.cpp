#include "storage/notice.h"

#include "storage/result.h"

#include <algorithm>

namespace skein {

namespace {

constexpr std::array<NoticeKind, size_t(NoticeCode::StaleLabels) + 1> noticeKinds = {{
    {"cloud-only", Severity::Error, "cloud-only", QT_TRANSLATE_NOOP("QObject", "Only in the cloud"),
     QT_TRANSLATE_NOOP("QObject", "The file is not on this device, so what it holds may be missing from the graph."),
     QT_TRANSLATE_NOOP("QObject", "Download it, and set the folder to stay on this device in your sync client.")},
    {"unknown", Severity::Warning, "unknown", QT_TRANSLATE_NOOP("QObject", "Not fetched yet"),
     QT_TRANSLATE_NOOP("QObject", "The folder is on a cloud mount, which cannot say which files are on this device."),
     QT_TRANSLATE_NOOP("QObject", "Download the files. For rclone, mount with --vfs-cache-mode full.")},
    {"unreadable", Severity::Error, "unreachable", QT_TRANSLATE_NOOP("QObject", "Cannot be read"),
     QT_TRANSLATE_NOOP("QObject", "What it holds may be missing from the graph."),
     QT_TRANSLATE_NOOP("QObject",
                       "Check that the drive is connected, the sync client is running, and you may read the file.")},
    {"empty-file", Severity::Warning, "cloud-only", QT_TRANSLATE_NOOP("QObject", "Empty file"),
     QT_TRANSLATE_NOOP("QObject", "It may stand in for a file in the cloud, or be one that is still arriving."),
     QT_TRANSLATE_NOOP("QObject",
                       "Wait for the sync client. If it stays empty, ask its writer to open the graph in Skein, which "
                       "puts it back.")},
    {"torn-tail", Severity::Warning, "arriving", QT_TRANSLATE_NOOP("QObject", "Unfinished file"),
     QT_TRANSLATE_NOOP("QObject", "Its last record is cut short and is left out."),
     QT_TRANSLATE_NOOP("QObject", "Wait for the sync client. Only the device that wrote a file may mend it.")},
    {"arriving", Severity::Warning, "arriving", QT_TRANSLATE_NOOP("QObject", "Still arriving"),
     QT_TRANSLATE_NOOP("QObject", "A change has reached this device only in part."),
     QT_TRANSLATE_NOOP("QObject", "Wait for the sync client. If nothing comes, ask the author to check theirs.")},
    {"missing", Severity::Error, "missing", QT_TRANSLATE_NOOP("QObject", "Missing"),
     QT_TRANSLATE_NOOP("QObject", "Something that belongs to the graph is not in the folder."),
     QT_TRANSLATE_NOOP(
         "QObject",
         "Wait for the sync client, or ask the writer to open the graph in Skein, which puts their files back.")},
    {"diverged", Severity::Error, "conflict-copy", QT_TRANSLATE_NOOP("QObject", "Changed in two places"),
     QT_TRANSLATE_NOOP(
         "QObject", "Another version of the file has changes that this device lacks, or lacks some of ours. Nothing is "
                    "overwritten."),
     QT_TRANSLATE_NOOP("QObject", "Compare the two, then merge them from the Store menu or with “skein-cli merge”.")},
    {"mixed-generations", Severity::Error, "arriving",
     QT_TRANSLATE_NOOP("QObject", "Files that do not belong together"),
     QT_TRANSLATE_NOOP("QObject", "Some of the store's files are newer than others, so the graph cannot be edited."),
     QT_TRANSLATE_NOOP("QObject",
                       "Wait for the sync client. If nothing more comes, compare and merge from the banner, or with "
                       "“skein-cli merge”.")},
    {"damaged-file", Severity::Error, "unknown", QT_TRANSLATE_NOOP("QObject", "Damaged file"),
     QT_TRANSLATE_NOOP("QObject", "Some of what the file holds does not add up, or cannot be read."),
     QT_TRANSLATE_NOOP(
         "QObject", "Go back to a backup, or salvage what is readable into a new store. Keep this file until you have "
                    "compared the two.")},
    {"damaged-record", Severity::Error, "unknown", QT_TRANSLATE_NOOP("QObject", "Damaged record"),
     QT_TRANSLATE_NOOP("QObject", "A node or edge, or a change to one, is left out."),
     QT_TRANSLATE_NOOP(
         "QObject", "Ask the writer to open the graph in Skein, or get an earlier version of the file from your cloud "
                    "service.")},
    {"invalid-line", Severity::Warning, nullptr, QT_TRANSLATE_NOOP("QObject", "A line that is no record"),
     QT_TRANSLATE_NOOP("QObject",
                       "Something else has written into the file. The line is passed over, and the graph is whole."),
     QT_TRANSLATE_NOOP("QObject", "Look at the line in case it was meant as a note. Nothing else is needed.")},
    {"dangling-edges", Severity::Warning, nullptr, QT_TRANSLATE_NOOP("QObject", "Edges of deleted nodes"),
     QT_TRANSLATE_NOOP("QObject", "Someone connected a node that someone else deleted. The edges are hidden."),
     QT_TRANSLATE_NOOP("QObject", "Settle them in the Conflicts panel, or let Repair delete them.")},
    {"recovered", Severity::Warning, nullptr, QT_TRANSLATE_NOOP("QObject", "A write was interrupted"),
     QT_TRANSLATE_NOOP(
         "QObject",
         "The log holds part of a change that was never finished. That part is left out, and the rest is whole."),
     QT_TRANSLATE_NOOP("QObject", "Nothing is needed. If the folder is still syncing, wait before you edit.")},
    {"conflict-copy", Severity::Note, "conflict-copy", QT_TRANSLATE_NOOP("QObject", "Conflict copy"),
     QT_TRANSLATE_NOOP(
         "QObject",
         "A sync client kept two versions of one name. Skein reads all copies inside the folder and deletes none."),
     QT_TRANSLATE_NOOP("QObject", "Nothing is needed. Keep a copy that adds records.")},
    {"app-data", Severity::Warning, nullptr, QT_TRANSLATE_NOOP("QObject", "This device's app data"),
     QT_TRANSLATE_NOOP("QObject", "Skein's own files on this device had a problem. The shared folder is not affected."),
     QT_TRANSLATE_NOOP("QObject", "Check that the disk has room and is healthy.")},
    {"restored", Severity::Note, nullptr, QT_TRANSLATE_NOOP("QObject", "Files put back"),
     QT_TRANSLATE_NOOP("QObject", "A sync client lost or rolled back this device's files, and Skein restored them."),
     QT_TRANSLATE_NOOP("QObject", "If it happens again, check the sync client for errors.")},
    {"bad-signature", Severity::Error, nullptr, QT_TRANSLATE_NOOP("QObject", "Signature does not hold"),
     QT_TRANSLATE_NOOP("QObject",
                       "The file was changed or renamed after it was signed. Its records are still part of the graph."),
     QT_TRANSLATE_NOOP("QObject", "Ask its writer whether the records are theirs.")},
    {"stale-index", Severity::Warning, nullptr, QT_TRANSLATE_NOOP("QObject", "Search index out of step"),
     QT_TRANSLATE_NOOP("QObject", "Data that is derived from the facts does not match them. The facts are whole."),
     QT_TRANSLATE_NOOP("QObject", "Repair builds it afresh.")},
    {"broken-rule", Severity::Warning, nullptr, QT_TRANSLATE_NOOP("QObject", "Data that breaks the schema"),
     QT_TRANSLATE_NOOP("QObject", "Some of the graph does not fit its schema, so edits of that part may be refused."),
     QT_TRANSLATE_NOOP("QObject", "Correct the values, or loosen the schema.")},
    {"future-clock", Severity::Warning, nullptr, QT_TRANSLATE_NOOP("QObject", "Changes dated in the future"),
     QT_TRANSLATE_NOOP(
         "QObject",
         "A device's clock was wrong. Later edits have to be dated later still, so times in the history are off."),
     QT_TRANSLATE_NOOP("QObject", "Have that clock corrected.")},
    {"refused-name", Severity::Warning, nullptr, QT_TRANSLATE_NOOP("QObject", "A name that cloud services refuse"),
     QT_TRANSLATE_NOOP("QObject", "OneDrive and others will not sync it, so colleagues will lack it."),
     QT_TRANSLATE_NOOP("QObject", "Rename it, or move the folder to a shorter path.")},
    {"unregistered-writer", Severity::Note, nullptr, QT_TRANSLATE_NOOP("QObject", "Unknown writer"),
     QT_TRANSLATE_NOOP(
         "QObject", "A device's records are here, but not the small file that introduces it. Usually the sync is still "
                    "running."),
     QT_TRANSLATE_NOOP("QObject", "Wait for the sync client.")},
    {"unchecked-signature", Severity::Note, nullptr, QT_TRANSLATE_NOOP("QObject", "Signature cannot be checked"),
     QT_TRANSLATE_NOOP("QObject", "The signer's public key is not in the folder."),
     QT_TRANSLATE_NOOP("QObject", "Wait for the sync client.")},
    {"temporary-file", Severity::Note, nullptr, QT_TRANSLATE_NOOP("QObject", "Temporary file"),
     QT_TRANSLATE_NOOP("QObject", "A transfer is in progress or was interrupted. The file is never read."),
     QT_TRANSLATE_NOOP("QObject", "If it stays for days, it can be deleted.")},
    {"version-1-file", Severity::Note, nullptr, QT_TRANSLATE_NOOP("QObject", "File of format version 1"),
     QT_TRANSLATE_NOOP("QObject", "All writers shared such files. Skein reads it and never changes it."),
     QT_TRANSLATE_NOOP("QObject", "Make sure that nobody still uses a graph-ted-db that writes version 1.")},
    {"stale-labels", Severity::Note, nullptr, QT_TRANSLATE_NOOP("QObject", "The list of labels is out of date"),
     QT_TRANSLATE_NOOP("QObject", "Other programs may use it as a hint. The graph is not affected."),
     QT_TRANSLATE_NOOP("QObject", "Repair writes it afresh.")},
}};

} // namespace

const NoticeKind& Notice::kind() const
{
    return noticeKinds.at(size_t(code));
}

QString Notice::text() const
{
    return Error{ErrorCode::BadInput, message, path, line}.text();
}

bool isComplete(const std::vector<Notice>& notices)
{
    return std::none_of(notices.begin(), notices.end(), [](const Notice& notice) { return notice.meansIncomplete(); });
}

QString severityName(Severity severity)
{
    return QLatin1String(std::array{"error", "warning", "note"}.at(size_t(severity)));
}

} // namespace skein
