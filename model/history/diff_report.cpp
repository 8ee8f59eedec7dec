#include "model/history/diff_report.h"

#include "model/display/display_text.h"
#include "model/editing/text_diff.h"
#include "storage/exchange/provenance.h"
#include "storage/io/file_system.h"

namespace skein {

namespace {

QString markedUp(const std::vector<TextRun>& runs, const char* style)
{
    QString html;
    for (const TextRun& run : runs)
        html += run.differs
                    ? QStringLiteral("<span style='color:#1d222b;%1'>%2</span>").arg(style, run.text.toHtmlEscaped())
                    : run.text.toHtmlEscaped();
    return html;
}

} // namespace

QString sideBySide(const Snapshot& graph, const Fields& left, const Fields& right, const QString& leftTitle,
                   const QString& rightTitle, bool leftIsReplaced)
{
    constexpr qsizetype longest = 200'000;
    const auto heading = [](const QString& title, const Fields& side) {
        return (side.exists() ? title : QObject::tr("%1: absent").arg(title)).toHtmlEscaped();
    };
    QString html = QStringLiteral("<table width='100%' cellspacing='0' cellpadding='4'><tr><th width='16%'></th><th "
                                  "width='42%' align='left'>%1</th><th width='42%' align='left'>%2</th></tr>")
                       .arg(heading(leftTitle, left), heading(rightTitle, right));
    std::vector<Name> shown = right.differencesFrom(left);
    const size_t differing = shown.size();
    for (const auto& [field, value] : right.all()) {
        if (left[field] == value && !isProvenanceKey(field))
            shown.push_back(field);
    }
    for (size_t row = 0; row < shown.size(); ++row) {
        const Name field = shown[row];
        std::array<QString, 2> texts{displayField(graph, field, left[field], row < differing ? longest : 300),
                                     displayField(graph, field, right[field], row < differing ? longest : 300)};
        if (row < differing && texts[0] == texts[1]) {
            for (const size_t side : {0U, 1U})
                texts[side] += QStringLiteral(" (%1)").arg(
                    displayKind((side ? right : left)[field].value_or(Value()).view().kind()));
        }
        const auto [gone, come] = compareWords(texts[0], texts[1]);
        html += QStringLiteral("<tr valign='top'><td style='color:#78808d'>%1</td><td "
                               "style='white-space:pre-wrap'>%2</td><td style='white-space:pre-wrap'>%3</td></tr>")
                    .arg(displayKey(field).toHtmlEscaped(),
                         markedUp(gone, leftIsReplaced ? "color:#1d2330;background:#ffd7c7;text-decoration:line-through"
                                                       : "color:#1d2330;background:#ffe9b3"),
                         markedUp(come, leftIsReplaced ? "color:#1d2330;background:#bfeedb;text-decoration:underline"
                                                       : "color:#1d2330;background:#ffe9b3"));
    }
    return html + "</table>";
}

QString sideBySide(const Diff& diff, ElementRef element)
{
    return sideBySide(*diff.joined, Fields::of(*diff.before, element.kind, diff.before->liveVersion(element)),
                      Fields::of(*diff.after, element.kind, diff.after->liveVersion(element)), diff.beforeTitle,
                      diff.afterTitle);
}

QString htmlPage(const QString& title, const QString& body)
{
    return QStringLiteral(
               "<!DOCTYPE html>\n<meta charset='utf-8'><title>%1</title><style>body{font:15px/1.4 "
               "sans-serif;max-width:60em;margin:2em auto;padding:0 1em}"
               "td{border-top:1px solid #d8dce2}h2{font-size:1.1em;margin:1.6em 0 .3em}</style>\n<h1>%1</h1>\n%2")
        .arg(title.toHtmlEscaped(), body);
}

Status saveDiffReport(Diff diff, const Redaction& redaction, const QString& graphName, const QString& path,
                      ProgressSpan progress)
{
    for (SnapshotPtr* side : {&diff.before, &diff.after, &diff.joined})
        *side = redaction.masked(*side);
    constexpr size_t mostInFull = 5000;
    QString body =
        "<p>" +
        QObject::tr("From %1 to %2. %3.").arg(diff.beforeTitle, diff.afterTitle, diff.tally.text()).toHtmlEscaped() +
        "</p>\n";
    if (!redaction.privateFields().empty())
        body += "<p>" + QObject::tr("Private fields are left out.") + "</p>\n";
    for (size_t at = 0; at < diff.elements.size(); ++at) {
        const ElementRef element = diff.elements[at];
        const QString heading =
            (displayMark(diff.markOf(element)) + ": " + displayName(diff.sideWith(element), element)).toHtmlEscaped();
        if (at == mostInFull)
            body += "<h2>" + QObject::tr("The rest, by name only") + "</h2>\n";
        body += at < mostInFull ? "<h2>" + heading + "</h2>" + sideBySide(diff, element) + u'\n' : heading + "<br>\n";
        progress.report(at, diff.elements.size());
        SKEIN_TRY(progress.check());
    }
    return FileSystem::real().writeWhole(
        path, htmlPage(QObject::tr("Changes in %1").arg(graphName), body).toStdString(), true);
}

} // namespace skein
