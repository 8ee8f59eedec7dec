#include "storage/notice.h"

#include "storage/result.h"

#include <algorithm>

namespace skein {

namespace {

constexpr std::array<NoticeKind, size_t(NoticeCode::StaleLabels) + 1> noticeKinds = {{
    {"cloud-only", Severity::Error, "cloud-only", QT_TR_NOOP("Only in the cloud"),
     QT_TR_NOOP("The file is not on this device, so what it holds may be missing from the graph."),
     QT_TR_NOOP("Download it, and set the folder to stay on this device in your sync client.")},
    {"unknown", Severity::Warning, "unknown", QT_TR_NOOP("Not fetched yet"),
     QT_TR_NOOP("The folder is on a cloud mount, which cannot say which files are on this device."),
     QT_TR_NOOP("Download the files. For rclone, mount with --vfs-cache-mode full.")},
    {"unreadable", Severity::Error, "unreachable", QT_TR_NOOP("Cannot be read"),
     QT_TR_NOOP("What it holds may be missing from the graph."),
     QT_TR_NOOP("Check that the drive is connected, the sync client is running, and you may read the file.")},
    {"empty-file", Severity::Warning, "cloud-only", QT_TR_NOOP("Empty file"),
     QT_TR_NOOP("It may stand in for a file in the cloud, or be one that is still arriving."),
     QT_TR_NOOP("Wait for the sync client. If it stays empty, ask its writer to open the graph in Skein, which "
                "puts it back.")},
    {"torn-tail", Severity::Warning, "arriving", QT_TR_NOOP("Unfinished file"),
     QT_TR_NOOP("Its last record is cut short and is left out."),
     QT_TR_NOOP("Wait for the sync client. Only the device that wrote a file may mend it.")},
    {"arriving", Severity::Warning, "arriving", QT_TR_NOOP("Still arriving"),
     QT_TR_NOOP("A change has reached this device only in part."),
     QT_TR_NOOP("Wait for the sync client. If nothing comes, ask the author to check theirs.")},
    {"missing", Severity::Error, "missing", QT_TR_NOOP("Missing"),
     QT_TR_NOOP("Something that belongs to the graph is not in the folder."),
     QT_TR_NOOP(
         "Wait for the sync client, or ask the writer to open the graph in Skein, which puts their files back.")},
    {"diverged", Severity::Error, "conflict-copy", QT_TR_NOOP("Changed in two places"),
     QT_TR_NOOP("Another version of the file has changes that this device lacks, or lacks some of ours. Nothing is "
                "overwritten."),
     QT_TR_NOOP("Compare the two, then merge them from the Store menu or with “skein-cli merge”.")},
    {"mixed-generations", Severity::Error, "arriving", QT_TR_NOOP("Files that do not belong together"),
     QT_TR_NOOP("Some of the store's files are newer than others, so the graph cannot be edited."),
     QT_TR_NOOP("Wait for the sync client. If nothing more comes, compare and merge from the banner, or with "
                "“skein-cli merge”.")},
    {"damaged-file", Severity::Error, "unknown", QT_TR_NOOP("Damaged file"),
     QT_TR_NOOP("Some of what the file holds does not add up, or cannot be read."),
     QT_TR_NOOP("Go back to a backup, or salvage what is readable into a new store. Keep this file until you have "
                "compared the two.")},
    {"damaged-record", Severity::Error, "unknown", QT_TR_NOOP("Damaged record"),
     QT_TR_NOOP("A node or edge, or a change to one, is left out."),
     QT_TR_NOOP("Ask the writer to open the graph in Skein, or get an earlier version of the file from your cloud "
                "service.")},
    {"invalid-line", Severity::Warning, nullptr, QT_TR_NOOP("A line that is no record"),
     QT_TR_NOOP("Something else has written into the file. The line is passed over, and the graph is whole."),
     QT_TR_NOOP("Look at the line in case it was meant as a note. Nothing else is needed.")},
    {"dangling-edges", Severity::Warning, nullptr, QT_TR_NOOP("Edges of deleted nodes"),
     QT_TR_NOOP("Someone connected a node that someone else deleted. The edges are hidden."),
     QT_TR_NOOP("Settle them in the Conflicts panel, or let Repair delete them.")},
    {"recovered", Severity::Warning, nullptr, QT_TR_NOOP("A write was interrupted"),
     QT_TR_NOOP(
         "The log holds part of a change that was never finished. That part is left out, and the rest is whole."),
     QT_TR_NOOP("Nothing is needed. If the folder is still syncing, wait before you edit.")},
    {"conflict-copy", Severity::Note, "conflict-copy", QT_TR_NOOP("Conflict copy"),
     QT_TR_NOOP(
         "A sync client kept two versions of one name. Skein reads all copies inside the folder and deletes none."),
     QT_TR_NOOP("Nothing is needed. Keep a copy that adds records.")},
    {"app-data", Severity::Warning, nullptr, QT_TR_NOOP("This device's app data"),
     QT_TR_NOOP("Skein's own files on this device had a problem. The shared folder is not affected."),
     QT_TR_NOOP("Check that the disk has room and is healthy.")},
    {"restored", Severity::Note, nullptr, QT_TR_NOOP("Files put back"),
     QT_TR_NOOP("A sync client lost or rolled back this device's files, and Skein restored them."),
     QT_TR_NOOP("If it happens again, check the sync client for errors.")},
    {"bad-signature", Severity::Error, nullptr, QT_TR_NOOP("Signature does not hold"),
     QT_TR_NOOP("The file was changed or renamed after it was signed. Its records are still part of the graph."),
     QT_TR_NOOP("Ask its writer whether the records are theirs.")},
    {"stale-index", Severity::Warning, nullptr, QT_TR_NOOP("Search index out of step"),
     QT_TR_NOOP("Data that is derived from the facts does not match them. The facts are whole."),
     QT_TR_NOOP("Repair builds it afresh.")},
    {"broken-rule", Severity::Warning, nullptr, QT_TR_NOOP("Data that breaks the schema"),
     QT_TR_NOOP("Some of the graph does not fit its schema, so edits of that part may be refused."),
     QT_TR_NOOP("Correct the values, or loosen the schema.")},
    {"future-clock", Severity::Warning, nullptr, QT_TR_NOOP("Changes dated in the future"),
     QT_TR_NOOP(
         "A device's clock was wrong. Later edits have to be dated later still, so times in the history are off."),
     QT_TR_NOOP("Have that clock corrected.")},
    {"refused-name", Severity::Warning, nullptr, QT_TR_NOOP("A name that cloud services refuse"),
     QT_TR_NOOP("OneDrive and others will not sync it, so colleagues will lack it."),
     QT_TR_NOOP("Rename it, or move the folder to a shorter path.")},
    {"unregistered-writer", Severity::Note, nullptr, QT_TR_NOOP("Unknown writer"),
     QT_TR_NOOP("A device's records are here, but not the small file that introduces it. Usually the sync is still "
                "running."),
     QT_TR_NOOP("Wait for the sync client.")},
    {"unchecked-signature", Severity::Note, nullptr, QT_TR_NOOP("Signature cannot be checked"),
     QT_TR_NOOP("The signer's public key is not in the folder."), QT_TR_NOOP("Wait for the sync client.")},
    {"temporary-file", Severity::Note, nullptr, QT_TR_NOOP("Temporary file"),
     QT_TR_NOOP("A transfer is in progress or was interrupted. The file is never read."),
     QT_TR_NOOP("If it stays for days, it can be deleted.")},
    {"version-1-file", Severity::Note, nullptr, QT_TR_NOOP("File of format version 1"),
     QT_TR_NOOP("All writers shared such files. Skein reads it and never changes it."),
     QT_TR_NOOP("Make sure that nobody still uses a graph-ted-db that writes version 1.")},
    {"stale-labels", Severity::Note, nullptr, QT_TR_NOOP("The list of labels is out of date"),
     QT_TR_NOOP("Other programs may use it as a hint. The graph is not affected."),
     QT_TR_NOOP("Repair writes it afresh.")},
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
