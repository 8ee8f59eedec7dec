#include "ui/diff/diff_panel.h"

#include "model/display/display_text.h"
#include "model/history/diff_report.h"
#include "model/story/story_watch.h"
#include "storage/wording.h"
#include "ui/diff/diff_row.h"
#include "ui/export/private_field_widgets.h"
#include "ui/history/restore_prompt.h"
#include "ui/icons.h"
#include "ui/story/story_change_list.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/plain_widgets.h"

#include <QComboBox>

namespace skein {

namespace {

constexpr int anotherStore = -1;
constexpr int previousState = -2;

} // namespace

DiffPanel::DiffPanel(Document& document, const TeamWatch& team)
    : ListDetailPanel("differences", "differenceDetail", tr("Differences")), m_document(document), m_team(team),
      m_before(new QComboBox), m_after(new QComboBox)
{
    m_before->setObjectName("diffFrom");
    m_after->setObjectName("diffTo");
    int position = 0;
    for (const auto& [text, box] : {std::pair(tr("From"), m_before), {tr("to"), m_after}}) {
        box->setAccessibleName(text);
        box->setMinimumContentsLength(16);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setPlaceholderText(tr("Choose…"));
        controls().insertWidget(position++, plainLabel(text));
        controls().insertWidget(position++, box);
        connect(box, &QComboBox::activated, this, [this, box = box] { choose(*box); });
    }
    m_revert = addButton(tr("Revert This…"), [this] { revertCurrent(); });
    m_save = addButton(tr("Save Report…"), [this] { saveReport(); });

    connect(&list(), &LazyList::rowChosen, this, [this](size_t row) {
        if (const auto nodes = m_story ? m_story->nodesOf(m_story->items[row]) : std::vector<Index>(); !nodes.empty())
            m_document.reveal({nodes, {}});
        else if (const ElementRef element = currentElement(); element && element.kind <= Kind::Edge)
            m_document.reveal(element);
        presentRow();
    });
    connect(&document, &Document::storeChanged, this, [this] {
        m_fileJob.cancel();
        m_versions.clear();
    });
    connect(&document, &Document::showingChanged, this, &DiffPanel::present);
    connect(&document, &Document::presentChanged, this, &DiffPanel::listChoices);
    connect(this, &DockPanel::inViewChanged, this, &DiffPanel::listChoices);
    connect(&document, &Document::selectionChanged, this, &DiffPanel::followSelection);
    present();
}

void DiffPanel::listChoices()
{
    if (!isInView())
        return;
    m_versionsJob.run([graph = m_document.present()](ProgressSpan) { return namedVersions(*graph); },
                      [this](std::vector<NamedVersion> versions) {
                          m_versions = std::move(versions);
                          fillChoices();
                      });
}

void DiffPanel::fillChoices()
{
    if (m_before->view()->isVisible() || m_after->view()->isVisible())
        return;
    const Document::Showing& shown = m_document.showing();
    m_choices = {Moment()};
    const auto offer = [&](const Moment& moment) {
        const auto same = std::find_if(m_choices.begin(), m_choices.end(), [&](const Moment& one) {
            return one.source == moment.source ||
                   (one.title == moment.title && !std::holds_alternative<Stamp>(one.source) &&
                    one.source.index() == moment.source.index());
        });
        const auto position = int(same - m_choices.begin());
        if (same == m_choices.end())
            m_choices.push_back(moment);
        return position;
    };
    const int after = offer(shown.moment);
    const int before = shown.comparedWith ? offer(*shown.comparedWith) : -1;
    if (const auto& look = m_team.lastLook())
        offer(*look);
    for (auto version = m_versions.rbegin(); version != m_versions.rend(); ++version)
        offer(version->moment);
    for (const auto& [box, chosen] : {std::pair(m_before, before), {m_after, after}}) {
        box->clear();
        for (const Moment& moment : m_choices)
            box->addItem(onOneLine(moment.title, 60), box->count());
        box->setCurrentIndex(chosen);
    }
    if (std::holds_alternative<Stamp>(shown.moment.source))
        m_before->addItem(tr("Just before that change"), previousState);
    m_before->addItem(tr("Another graph…"), anotherStore);
}

void DiffPanel::choose(QComboBox& box)
{
    Document::Showing shown = m_document.showing();
    const int choice = box.currentData().toInt();
    if (choice == anotherStore) {
        fillChoices();
        askWhichFolder(*this, tr("Compare with Another Graph’s Folder"), {},
                       [this](const QString& path) { compareWithStore(path); });
        return;
    }
    if (&box == m_after)
        shown.moment = m_choices.at(size_t(choice));
    else
        shown.comparedWith = choice == previousState ? Moment::justBefore(std::get<Stamp>(shown.moment.source))
                                                     : m_choices.at(size_t(choice));
    // Two other stores cannot share one set of indices.
    if (shown.moment.isForeign())
        shown = {{}, shown.moment};
    m_document.show(shown);
}

void DiffPanel::compareWithStore(const QString& path)
{
    summary().setText(tr("Opening…"));
    const auto open = [path](ProgressSpan progress) -> Result<Moment> {
        SKEIN_LET(other, Store::open(path, {}, progress));
        const QString name = inQuotes(fileNameOf(other->info().path));
        return Moment{isComplete(other->notices()) ? name : tr("%1 (incomplete)").arg(name), other->snapshot()};
    };
    m_fileJob.run(open, [this](const Result<Moment>& other) {
        summary().setText(m_story ? m_story->summary() : m_diff ? m_diff->tally.text() : QString());
        if (other)
            m_document.show({m_document.showing().moment, *other});
        else
            showProblem(window(), tr("That could not be opened"), other.error().text());
    });
}

void DiffPanel::present()
{
    fillChoices();
    const DiffPtr before = std::exchange(m_diff, m_document.diff());
    m_save->setEnabled(m_diff != nullptr);
    if (m_diff && (holdsStory(*m_diff->before) || holdsStory(*m_diff->after))) {
        if (m_diff == before)
            return;
        if (!m_story)
            showEmptyState().present("diff", tr("Comparing…"), {});
        m_storyJob.run([diff = m_diff, known = StoryWatch::of(m_document).story()](
                           ProgressSpan) { return StoryDiff::of(diff, known.get()); },
                       [this](StoryDiffPtr story) { presentStory(std::move(story)); });
        releaseInBackground(before);
        return;
    }
    m_storyJob.cancel();
    releaseInBackground(std::exchange(m_story, {}));
    if (!m_diff)
        showEmptyState().present(
            "diff", tr("Compare two moments"),
            tr("Choose a named version or another graph above, or a change in the History panel."));
    else if (m_diff->elements.empty())
        showEmptyState().present("check", tr("No differences"), tr("The two are the same."));
    if (m_diff && !m_diff->elements.empty() && m_diff != before) {
        const size_t row = std::min(before ? list().currentRow().value_or(0) : 0, m_diff->elements.size() - 1);
        showList();
        summary().setText(m_diff->tally.text());
        list().setRows(
            m_diff->elements.size(), [diff = m_diff](size_t at) { return diffRowFor(*diff, diff->elements[at]); }, row);
    }
    presentRow();
    releaseInBackground(before);
}

void DiffPanel::presentStory(StoryDiffPtr story)
{
    releaseInBackground(std::exchange(m_story, std::move(story)));
    if (m_story->items.empty()) {
        showEmptyState().present("check", tr("No differences"), tr("The two are the same."));
    } else {
        showList();
        summary().setText(m_story->summary());
        listStoryChanges(list(), m_story, list().currentRow().value_or(0));
    }
    presentRow();
}

ElementRef DiffPanel::currentElement() const
{
    const auto row = list().currentRow();
    return !row ? ElementRef() : m_story ? m_story->items[*row].element : m_diff->elements[*row];
}

void DiffPanel::presentRow()
{
    const auto row = list().currentRow();
    m_revert->setEnabled(row && m_diff->markOf(currentElement()) != Mark::None);
    if (row && m_story)
        m_detailJob.run([story = m_story, at = *row](ProgressSpan) { return story->describe(story->items[at]); },
                        [this](const QString& html) { setDetail(html); });
    else if (row)
        m_detailJob.run(
            [diff = m_diff, element = m_diff->elements[*row]](ProgressSpan) { return sideBySide(*diff, element); },
            [this](const QString& html) { setDetail(html); });
}

void DiffPanel::followSelection()
{
    const ElementRef chosen = m_document.selection().single();
    if (m_story && chosen && chosen != currentElement()) {
        const auto item = std::ranges::find(m_story->items, chosen, &StoryDiff::Item::element);
        if (item != m_story->items.end()) {
            list().setCurrentRow(size_t(item - m_story->items.begin()));
            presentRow();
        }
    }
    if (m_story || m_storyJob.isRunning() || !m_diff || !chosen || m_diff->markOf(chosen) == Mark::None)
        return;
    list().setCurrentRow(
        size_t(std::lower_bound(m_diff->elements.begin(), m_diff->elements.end(), chosen) - m_diff->elements.begin()));
    presentRow();
}

void DiffPanel::revertCurrent()
{
    const ElementRef element = currentElement();
    askToRestore(
        *this, m_document, tr("Revert the change to %1").arg(inQuotes(displayName(m_diff->sideWith(element), element))),
        [diff = m_diff, element](const SnapshotPtr& present) { return Restoring::difference(present, diff, element); },
        false);
}

void DiffPanel::saveReport()
{
    askAboutPrivateFields(
        *this, m_document, tr("Save a report of the changes"), [this, diff = m_diff](const Redaction& redaction) {
            const QString name = m_document.info().name;
            askWhereToSave(*this, tr("Changes in %1.html").arg(name), tr("Web pages (*.html)"),
                           [this, diff, redaction, name](const QString& path) {
                               m_fileJob.run(
                                   [diff, redaction, name, path](ProgressSpan progress) {
                                       return saveDiffReport(*diff, redaction, name, path, progress);
                                   },
                                   [this, path](const Status& saved) { tellWhetherSaved(*this, path, saved); });
                           });
        });
}

} // namespace skein
