#include "ui/story/checks_panel.h"

#include "model/display/display_text.h"
#include "model/story/story_watch.h"
#include "model/story/writing/passage_edits.h"
#include "storage/wording.h"
#include "ui/icons.h"
#include <QSplitter>

namespace skein {

namespace {

QString remedyFor(StoryFinding::Code code)
{
    switch (code) {
    case StoryFinding::Code::BrokenLink:
        return QObject::tr("Create the Passage");
    case StoryFinding::Code::Unreachable:
        return QObject::tr("Mark as an Entry");
    case StoryFinding::Code::DeadEnd:
        return QObject::tr("Mark as an Ending");
    default:
        return {};
    }
}

QIcon findingIcon(const StoryFinding& finding)
{
    return !finding.isFault()                                  ? icon("info", QPalette::PlaceholderText)
           : finding.code <= StoryFinding::Code::DuplicateName ? icon("error", theme::Tone::Danger)
                                                               : icon("warning", theme::Tone::Warning);
}

} // namespace

ChecksPanel::ChecksPanel(Document& document)
    : ListDetailPanel("storyFindings", "storyFinding", tr("What the checks found")), m_document(document),
      m_mend(addButton(remedyFor(StoryFinding::Code::DeadEnd), [this] { mendCurrent(); }))
{
    summary().setObjectName("checksSummary");
    controls().addStrut(m_mend->sizeHint().height());
    findChild<QSplitter*>()->setSizes({3000, 2000});
    m_mend->hide();
    connect(&StoryWatch::of(document), &StoryWatch::changed, this, &ChecksPanel::refresh);
    connect(&document, &Document::storeChanged, this, [this] {
        m_job.cancel();
        m_checks.reset();
        m_mend->hide();
        showEmptyState().hide();
    });
    connect(this, &DockPanel::inViewChanged, this, &ChecksPanel::refresh);
    connect(&list(), &LazyList::rowChosen, this, &ChecksPanel::goToCurrent);
    connect(&list(), &LazyList::clicked, this, &ChecksPanel::goToCurrent);
}

void ChecksPanel::refresh()
{
    const StoryPtr& story = StoryWatch::of(m_document).story();
    if (!isInView() || !story->exists() || m_job.isRunning() || (m_checks && m_checks->story == story))
        return;
    m_job.run([story](ProgressSpan) { return std::make_shared<const StoryChecks>(StoryChecks::of(story)); },
              [this](std::shared_ptr<const StoryChecks> checks) {
                  present(std::move(checks));
                  refresh();
              });
}

const StoryFinding* ChecksPanel::current() const
{
    const auto row = list().currentRow();
    return m_checks && row && *row < m_checks->findings.size() ? &m_checks->findings[*row] : nullptr;
}

void ChecksPanel::present(std::shared_ptr<const StoryChecks> checks)
{
    const std::vector<StoryFinding>& findings = checks->findings;
    std::optional<size_t> row;
    if (const StoryFinding* chosen = current()) {
        const auto same = std::ranges::find_if(findings, [&](const StoryFinding& one) {
            return one.code == chosen->code && one.passage == chosen->passage && one.subject == chosen->subject;
        });
        row = same == findings.end() ? row : size_t(same - findings.begin());
    }
    releaseInBackground(std::exchange(m_checks, std::move(checks)));
    if (findings.empty()) {
        showEmptyState().present("check", tr("Nothing is wrong"),
                                 tr("Every link leads somewhere, and every passage can be reached and left."));
    } else {
        showList();
        const size_t faults = m_checks->faultCount();
        const size_t computed = m_checks->computedJumps;
        summary().setText(
            (faults == 0 ? tr("Nothing is wrong") : counted(faults, tr("%1 problem"), tr("%1 problems"))) +
            (computed == 0 ? QString() : counted(computed, tr(" · %1 computed jump"), tr(" · %1 computed jumps"))));
        list().setRows(
            findings.size(),
            [checks = m_checks](size_t at) -> LazyList::Row {
                const StoryFinding& finding = checks->findings[at];
                return {findingIcon(finding), onOneLine(checks->messageOf(finding)), checks->titleOf(finding)};
            },
            row);
    }
    presentDetail();
    emit presented(*m_checks);
}

void ChecksPanel::presentDetail()
{
    const StoryFinding* finding = current();
    const QString remedy = finding && m_document.isEditable() ? remedyFor(finding->code) : QString();
    m_mend->setText(remedy);
    m_mend->setVisible(!remedy.isEmpty());
    if (!finding)
        return setDetail(tr("Click a line to go to its place in the story."));
    QString html =
        QStringLiteral("<p><b>%1</b></p><p>%2</p>")
            .arg(m_checks->messageOf(*finding).toHtmlEscaped(), m_checks->adviceOn(*finding).toHtmlEscaped());
    if (constexpr size_t mostNamed = 30; finding->code == StoryFinding::Code::Loop) {
        QStringList names;
        for (const Index node : std::span(finding->others).first(std::min(finding->others.size(), mostNamed)))
            names << inQuotes(m_checks->story->passageAt(node)->name);
        html += "<p>" + names.join(u", ").toHtmlEscaped() + (finding->others.size() > mostNamed ? "…" : "") + "</p>";
    }
    setDetail(html);
}

void ChecksPanel::goToCurrent()
{
    presentDetail();
    const StoryFinding* finding = current();
    if (!finding)
        return;
    const bool isOfSeveral =
        finding->code == StoryFinding::Code::Loop || finding->code == StoryFinding::Code::DuplicateName;
    m_document.reveal(isOfSeveral ? Selection(finding->others, {}) : ElementRef{Kind::Node, finding->passage});
    emit placeChosen(*m_checks->story, finding->passage, finding->span);
}

void ChecksPanel::mendCurrent()
{
    const StoryFinding* finding = current();
    if (!finding)
        return;
    if (finding->code == StoryFinding::Code::BrokenLink)
        createLinkedPassage(m_document, toQString(finding->subject), finding->passage);
    else
        markPassages(m_document, ElementRef{Kind::Node, finding->passage},
                     finding->code == StoryFinding::Code::DeadEnd ? keys::ending() : keys::entry(), true);
}

} // namespace skein
