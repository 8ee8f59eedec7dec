#include "model/import/import_report.h"

#include "model/display/display_text.h"
#include "storage/exchange/cell_spellings.h"
#include "storage/exchange/tables/csv_reader.h"
#include "storage/io/file_system.h"
#include "storage/wording.h"

#include <QFileInfo>

namespace skein {

QString ImportReport::Overlap::text() const
{
    const QString when = displayTime(earlierTime);
    return QObject::tr("%1 shares %2 with %3. It has %4 of its own, and lacks %5.")
        .arg(inQuotes(file), countsNodes ? countedNodes(shared) : countedEdges(shared),
             earlierFile.isEmpty() ? QObject::tr("the import of %1").arg(when)
                                   : QObject::tr("%1, imported on %2").arg(inQuotes(earlierFile), when),
             groupedNumber(onlyInFile), groupedNumber(onlyInEarlier));
}

size_t ImportReport::rejectedCount() const
{
    size_t count = 0;
    for (const Rejected& file : rejected)
        count += file.rows.size();
    return count;
}

QString ImportReport::sizeText() const
{
    return QObject::tr(
               "This import writes about %1. In a shared folder, every colleague's computer will download that much.")
        .arg(QLocale(QLocale::English).formattedDataSize(qint64(bytes), 0, QLocale::DataSizeSIFormat));
}

QString ImportReport::summary() const
{
    const QString rowCount = counted(rows, QObject::tr("%1 row"), QObject::tr("%1 rows"));
    QStringList sentences;
    if (changesNothing() && rows > rejectedCount()) {
        sentences << QObject::tr("Nothing changed: the graph has already had all this.");
    } else if (tally.of(Mark::Changed) + tally.of(Mark::Removed) > 0) {
        sentences << QObject::tr("Imported %1. %2.").arg(rowCount, tally.text());
    } else {
        sentences << QObject::tr("Imported %1 and %2 from %3.")
                         .arg(countedEdges(tally(Mark::Added, Kind::Edge)),
                              counted(tally(Mark::Added, Kind::Node), QObject::tr("%1 new node"),
                                      QObject::tr("%1 new nodes")),
                              rowCount);
    }
    if (!rejected.empty())
        sentences << counted(rejectedCount(), QObject::tr("%1 row was rejected."),
                             QObject::tr("%1 rows were rejected."));
    if (blankRows > 0)
        sentences << counted(blankRows, QObject::tr("%1 blank row was passed over."),
                             QObject::tr("%1 blank rows were passed over."));
    return sentences.join(u' ');
}

QString ImportReport::forecast() const
{
    QStringList sentences;
    if (changesNothing() && rows > rejectedCount())
        sentences << QObject::tr("Nothing will change: the graph has already had all this.");
    const std::array phrases = {QObject::tr("%1 will be added."), QObject::tr("%1 will be removed."),
                                QObject::tr("%1 will be changed.")};
    for (const Mark mark : allMarks) {
        const size_t nodes = tally(mark, Kind::Node);
        const size_t edges = tally(mark, Kind::Edge);
        if (nodes + edges > 0)
            sentences << phrases.at(size_t(mark) - 1)
                             .arg(edges == 0 ? countedNodes(nodes)
                                  : nodes == 0
                                      ? countedEdges(edges)
                                      : QObject::tr("%1 and %2").arg(countedNodes(nodes), countedEdges(edges)));
    }
    if (!rejected.empty())
        sentences << counted(rejectedCount(), QObject::tr("%1 of %2 rows is rejected."),
                             QObject::tr("%1 of %2 rows are rejected."))
                         .arg(groupedNumber(rows));
    return sentences.isEmpty() ? QObject::tr("There is nothing to import.") : sentences.join(u' ');
}

QStringList ImportReport::details(size_t mostRejected) const
{
    QStringList lines = warnings;
    size_t listed = 0;
    for (const Rejected& file : rejected) {
        for (size_t row = 0; row < file.rows.size() && listed < mostRejected; ++row, ++listed)
            lines << Error{ErrorCode::BadInput, file.rows[row].reason, file.file, file.rows[row].line}.text();
    }
    if (listed < rejectedCount())
        lines << QObject::tr("… and %1 more.").arg(groupedNumber(rejectedCount() - listed));
    return lines;
}

Status ImportReport::saveRejected(const QString& path) const
{
    std::string text = "\xef\xbb\xbf";
    const auto addRow = [&text](const QStringList& cells) {
        for (const QString& cell : cells) {
            appendCsvCell(text, guardedAgainstFormula(cell.toStdString()));
            text += ',';
        }
        text.back() = '\n';
    };
    for (const Rejected& file : rejected) {
        addRow(QStringList{QObject::tr("File"), QObject::tr("Line"), QObject::tr("Reason")} + file.columns);
        for (const RejectedRow& row : file.rows)
            addRow(QStringList{file.file, QString::number(row.line), row.reason} + row.cells);
    }
    return FileSystem::real().writeWhole(QFileInfo(path).absoluteFilePath(), text, true);
}

QString describeClashes(std::span<const IdClash> clashes)
{
    constexpr size_t mostNamed = 3;
    QStringList examples;
    for (const IdClash& clash : clashes.first(std::min(clashes.size(), mostNamed)))
        examples << QObject::tr("%1 is %2 in the graph and %3 in the file")
                        .arg(inQuotes(clash.id), inQuotes(clash.nameInStore), inQuotes(clash.nameInFile));
    return counted(clashes.size(), QObject::tr("%1 id clashes: %2."), QObject::tr("%1 ids clash: %2."))
        .arg(examples.join(u"; ") + (clashes.size() > mostNamed ? QObject::tr("; and more") : QString()));
}

} // namespace skein
