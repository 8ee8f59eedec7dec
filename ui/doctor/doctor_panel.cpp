#include "ui/doctor/doctor_panel.h"

#include "model/display/display_text.h"

#include "model/monitor/doctor.h"
#include "storage/wording.h"
#include "ui/icons.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/plain_widgets.h"

#include <QDesktopServices>
#include <QDir>
#include <QUrl>

namespace skein {

namespace {

QString countedFindings(Severity severity, size_t count)
{
    if (severity == Severity::Error)
        return counted(count, QObject::tr("%1 problem"), QObject::tr("%1 problems"));
    return severity == Severity::Warning ? counted(count, QObject::tr("%1 warning"), QObject::tr("%1 warnings"))
                                         : counted(count, QObject::tr("%1 note"), QObject::tr("%1 notes"));
}

LazyList::Row rowOf(const Notice& finding)
{
    const auto severity = size_t(finding.kind().severity);
    return {icon(std::array{"error", "warning", "info"}.at(severity),
                 std::array{theme::Tone::Danger, theme::Tone::Warning, theme::Tone::Plain}.at(severity)),
            QObject::tr(finding.kind().title), onOneLine(finding.path.isEmpty() ? finding.message : finding.path)};
}

} // namespace

DoctorPanel::DoctorPanel(Document& document)
    : ListDetailPanel("findings", "findingDetail", tr("Findings")), m_document(document), m_progress(progressBar(140))
{
    controls().addWidget(m_progress);
    m_show = addButton(tr("Show It"), [this] { showCurrent(); });
    m_repair = addButton(tr("Repair…"), [this] { askToRepair(); });
    m_save = addButton(tr("Save Report…"), [this] {
        askWhereToSave(
            *this, tr("Doctor on %1.html").arg(m_document.info().name), tr("Web pages (*.html)"),
            [this, findings = m_findings.value_or(std::vector<Notice>())](const QString& path) {
                m_saveJob.run(
                    [path, findings, graph = m_document.present(), name = m_document.info().name](ProgressSpan) {
                        return FileSystem::real().writeWhole(path, doctorReport(*graph, name, findings), true);
                    },
                    [this, path](const Status& saved) { tellWhetherSaved(*this, path, saved); });
            });
    });
    m_again = addButton({}, [this] { m_job.isRunning() ? forget() : check(); });
    m_ticker.setInterval(100);
    connect(&m_ticker, &QTimer::timeout, this, [this] { m_progress->setValue(int(m_job.fraction() * 100)); });
    connect(&list(), &LazyList::rowChosen, this, &DoctorPanel::presentRow);
    connect(&document, &Document::storeChanged, this, &DoctorPanel::forget);
    forget();
}

const Notice* DoctorPanel::current() const
{
    const auto row = list().currentRow();
    return row ? m_rows[*row] : nullptr;
}

void DoctorPanel::forget()
{
    m_job.cancel();
    showEmptyState().present("doctor", tr("Check the graph's files"),
                             tr("The doctor only looks. Nothing changes unless you ask for a repair."));
    m_findings.reset();
    updateButtons();
}

void DoctorPanel::startWaiting(const QString& activity)
{
    showEmptyState().present("doctor", activity, {});
    m_findings.reset();
    m_progress->setValue(0);
    m_ticker.start();
    updateButtons();
}

void DoctorPanel::check()
{
    m_job.run([store = m_document.store()](ProgressSpan progress) { return store->check(progress); },
              [this](const Result<std::vector<Notice>>& findings) { present(findings); });
    startWaiting(tr("Checking…"));
}

void DoctorPanel::present(const Result<std::vector<Notice>>& findings)
{
    m_document.takeLatest();
    if (!findings) {
        showEmptyState().present("error", tr("The doctor could not finish"), findings.error().text());
        updateButtons();
        return;
    }
    const std::vector<Notice>& all = m_findings.emplace(*findings);
    m_rows.clear();
    std::map<size_t, QString> headings;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        const size_t start = m_rows.size();
        m_rows.push_back(nullptr);
        for (const Notice& finding : all) {
            if (finding.kind().severity == severity)
                m_rows.push_back(&finding);
        }
        if (m_rows.size() == start + 1)
            m_rows.pop_back();
        else
            headings[start] = countedFindings(severity, m_rows.size() - start - 1);
    }
    if (all.empty()) {
        showEmptyState().present("check", tr("Nothing is wrong"), tr("Every file was read, and all is in order."));
    } else {
        showList();
        QStringList counts;
        for (const auto& heading : headings)
            counts << heading.second;
        summary().setText(counts.join(u", "));
        list().setRows(
            m_rows.size(),
            [rows = m_rows, headings](size_t row) {
                return rows[row] ? rowOf(*rows[row]) : LazyList::Row{{}, headings.at(row), {}, true};
            },
            1);
    }
    presentRow();
}

void DoctorPanel::presentRow()
{
    updateButtons();
    const Notice* finding = current();
    if (!finding)
        return;
    const auto row = [](const QString& title, const QString& text) {
        return QStringLiteral("<tr><td style='color:#78808d;white-space:pre'>%1</td><td>%2</td></tr>")
            .arg(title, text.toHtmlEscaped());
    };
    setDetail("<table cellpadding='4'>" + row(tr("What happened"), finding->text()) +
              row(tr("What it means"), QObject::tr(finding->kind().meaning)) +
              row(tr("What to do"), QObject::tr(finding->kind().advice)) +
              (finding->repair.isEmpty() ? QString() : row(tr("Repair would"), finding->repair)) + "</table>");
}

void DoctorPanel::updateButtons()
{
    const Notice* finding = current();
    m_show->setEnabled(finding && (finding->element || !finding->path.isEmpty()));
    m_show->setText(finding && finding->element ? tr("Show It") : tr("Show the File"));
    m_repair->setEnabled(m_findings && !repairsFor(*m_findings).isEmpty());
    m_save->setEnabled(m_findings.has_value());
    m_again->setText(m_job.isRunning() ? tr("Stop") : tr("Check Now"));
    m_progress->setVisible(m_job.isRunning());
    if (!m_job.isRunning())
        m_ticker.stop();
}

void DoctorPanel::showCurrent()
{
    const Notice& finding = *current();
    if (!finding.element) {
        // The folder and never the file, which might be run.
        QDesktopServices::openUrl(
            QUrl::fromLocalFile(QDir::cleanPath(m_document.info().path + u'/' + parentOf(finding.path))));
        return;
    }
    m_document.show({});
    const Snapshot& graph = *m_document.graph();
    std::vector<ElementRef> shown{finding.element};
    // A hidden edge is shown by whichever of its nodes is left.
    if (const Index version = graph.lastContent(finding.element);
        finding.element.kind == Kind::Edge && !graph.isLive(finding.element) && version != noIndex)
        shown = {{Kind::Node, graph.table(Kind::Edge).versions[version].from},
                 {Kind::Node, graph.table(Kind::Edge).versions[version].to}};
    m_document.reveal(Selection::of(shown).liveIn(graph));
}

void DoctorPanel::askToRepair()
{
    askUser(window(), tr("Repair the graph?"),
            tr("Skein will do exactly this. It keeps a backup on this device, touches no other writer's file, and Edit "
               "> Undo takes back what it changes or removes."),
            {{tr("Repair"), [this] { repair(); }}}, repairsFor(m_findings.value_or(std::vector<Notice>())));
}

void DoctorPanel::repair()
{
    const auto work = [store = m_document.store(), findings = m_findings.value_or(std::vector<Notice>()),
                       author = Editor::author()](ProgressSpan progress) -> Result<std::vector<Notice>> {
        SKEIN_TRY(repairAsAStep(*store, findings, author));
        SKEIN_TRY(store->publish({}));
        return store->check(progress);
    };
    m_job.run(work, [this](const Result<std::vector<Notice>>& findings) {
        m_document.editor().refreshSteps();
        present(findings);
    });
    startWaiting(tr("Repairing…"));
}

} // namespace skein
