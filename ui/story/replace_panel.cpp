#include "ui/story/replace_panel.h"

#include "model/display/display_text.h"
#include "model/story/story_watch.h"
#include "model/story/writing/passage_edits.h"
#include "storage/exchange/story/story_source.h"
#include "storage/wording.h"
#include "ui/icons.h"
#include "ui/widgets/two_line_list.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>

namespace skein {

namespace {

QString matchInItsLine(std::string_view text, TextSpan span)
{
    constexpr size_t lead = 30;
    size_t begin = span.begin;
    while (begin > 0 && text[begin - 1] != '\n' && (span.begin - begin < lead || (uint8_t(text[begin]) & 0xc0) == 0x80))
        --begin;
    const QString line = toQString(text.substr(begin, 400)).section(u'\n', 0, 0).trimmed();
    return onOneLine(begin > 0 && text[begin - 1] != '\n' ? u'…' + line : line, 140);
}

} // namespace

ReplacePanel::ReplacePanel(Document& document)
    : m_document(document), m_sought(new QLineEdit), m_replacement(new QLineEdit),
      m_matchesCase(new QCheckBox(tr("Match case"))), m_isWholeWords(new QCheckBox(tr("Whole words"))),
      m_includesMarkup(new QCheckBox(tr("In links and macros too"))),
      m_replaceOne(pushButton("panelButton", tr("Replace"), [this] { replaceOne(); })),
      m_replaceAll(pushButton("panelButton", tr("Replace All"), [this] { replaceAll(); })),
      m_count(plainLabel({}, "faint")), m_list(new LazyList("storyMatches", tr("Matches"))),
      m_emptyState(new EmptyState(this))
{
    auto* form = new QGridLayout;
    form->setContentsMargins(10, 0, 10, 6);
    form->setSpacing(6);
    for (const auto& [field, name, hint] : {std::tuple(m_sought, "storySought", tr("Find in every passage")),
                                            std::tuple(m_replacement, "storyReplacement", tr("Replace with"))}) {
        field->setObjectName(name);
        field->setPlaceholderText(hint);
        field->setAccessibleName(hint);
        form->addWidget(field, field == m_sought ? 0 : 1, 0, 1, 2);
    }
    m_includesMarkup->setToolTip(
        tr("To change a passage’s name, rename it instead: that keeps every link to it working."));
    m_count->setObjectName("storyMatchCount");
    m_count->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    form->addWidget(m_matchesCase, 2, 0);
    form->addWidget(m_isWholeWords, 2, 1);
    form->addWidget(m_includesMarkup, 3, 0, 1, 2);
    form->addWidget(m_replaceOne, 0, 2);
    form->addWidget(m_replaceAll, 1, 2);
    form->addWidget(m_count, 4, 0, 1, 3);
    form->setRowStretch(5, 1);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(form);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_emptyState, 1);
    setFocusProxy(m_sought);
    steerListFrom(*m_sought, *m_list);

    connect(m_sought, &QLineEdit::textChanged, this, &ReplacePanel::refresh);
    for (QCheckBox* option : {m_matchesCase, m_isWholeWords, m_includesMarkup})
        connect(option, &QCheckBox::toggled, this, &ReplacePanel::refresh);
    connect(m_sought, &QLineEdit::returnPressed, this, [this] {
        if (!m_found->matches.empty())
            goTo((m_list->currentRow().value_or(SIZE_MAX) + 1) % m_found->matches.size());
    });
    connect(m_replacement, &QLineEdit::returnPressed, m_replaceOne, &QPushButton::click);
    connect(m_list, &LazyList::rowChosen, this, &ReplacePanel::goTo);
    connect(&StoryWatch::of(document), &StoryWatch::changed, this, &ReplacePanel::refresh);
    connect(this, &DockPanel::inViewChanged, this, &ReplacePanel::refresh);
    connect(&document, &Document::storeChanged, this, [this] {
        m_job.cancel();
        m_replacedUpTo.reset();
        present(std::make_shared<const Found>());
    });
    present(std::make_shared<const Found>());
}

TextSearch ReplacePanel::wanted() const
{
    return {m_sought->text(), m_matchesCase->isChecked(), m_isWholeWords->isChecked(), m_includesMarkup->isChecked()};
}

void ReplacePanel::refresh()
{
    if (!isInView())
        return;
    const auto find = [story = StoryWatch::of(m_document).story(), search = wanted()](ProgressSpan progress) {
        Found found{story, search, search.in(*story, progress)};
        for (size_t at = 0; at < found.matches.size(); ++at)
            found.passages += at == 0 || found.matches[at].passage != found.matches[at - 1].passage;
        return std::make_shared<const Found>(std::move(found));
    };
    m_job.run(find, [this](std::shared_ptr<const Found> found) { present(std::move(found)); });
}

void ReplacePanel::present(std::shared_ptr<const Found> found)
{
    const size_t count = found->matches.size();
    std::optional<size_t> row =
        m_found && m_found->search.text == found->search.text ? m_list->currentRow() : std::nullopt;
    const auto replaced = m_found && m_found->story != found->story ? std::exchange(m_replacedUpTo, {}) : std::nullopt;
    // The replacement may match too, as "cats" does in place of "cat".
    while (replaced && row && *row < count && found->matches[*row].passage == replaced->first &&
           found->matches[*row].span.begin < replaced->second)
        ++*row;
    row = row && *row < count ? row : std::nullopt;
    releaseInBackground(std::exchange(m_found, std::move(found)));
    m_list->setRows(
        count,
        [found = m_found](size_t at) -> LazyList::Row {
            const Story::Passage& passage = *found->story->passageAt(found->matches[at].passage);
            return {icon("passage", QPalette::PlaceholderText), matchInItsLine(passage.text, found->matches[at].span),
                    onOneLine(toQString(passage.name))};
        },
        row);
    m_list->setVisible(count > 0);
    m_count->setText(
        count == 0
            ? QString()
            : tr("%1 in %2").arg(counted(count, tr("%1 match"), tr("%1 matches")), countedPassages(m_found->passages)));
    for (QPushButton* button : {m_replaceOne, m_replaceAll})
        button->setEnabled(count > 0 && m_document.isEditable());
    if (count > 0)
        m_emptyState->hide();
    else if (m_found->search.text.isEmpty())
        m_emptyState->present("replace", tr("Find and replace"),
                              tr("Type some words to see everywhere that the story has them."));
    else
        m_emptyState->present("search", tr("Nothing matches"),
                              tr("Try fewer letters, or look in links and macros too."));
    if (replaced && row)
        goTo(*row);
}

void ReplacePanel::goTo(size_t row)
{
    const TextSearch::Match match = m_found->matches.at(row);
    m_list->setCurrentRow(row);
    m_document.reveal(ElementRef{Kind::Node, match.passage});
    emit placeChosen(*m_found->story, match.passage, match.span);
}

void ReplacePanel::replaceOne()
{
    const auto row = m_list->currentRow();
    if (!row)
        return goTo(0);
    // The list has yet to catch up with the last one.
    if (!m_document.edits().isEmpty() || m_found->story->graph() != m_document.graph())
        return;
    const TextSearch::Match match = m_found->matches.at(*row);
    const QString replacement = m_replacement->text();
    const auto edit = [seen = m_found->story, match, replacement](const Story& story) -> Result<ChangeSet> {
        const Story::Passage* passage = story.passageAt(match.passage);
        if (!passage || passage->text != seen->passageAt(match.passage)->text)
            return Error{ErrorCode::BadInput, tr("The passage has just been changed. Look at the match once more.")};
        return replaceMatches(story, {&match, 1}, replacement);
    };
    m_replacedUpTo = {match.passage, match.span.begin + size_t(replacement.toUtf8().size())};
    editStory(m_document, tr("Replace %1").arg(inQuotes(m_found->search.text)), edit);
}

void ReplacePanel::replaceAll()
{
    editStory(m_document, tr("Replace every %1").arg(inQuotes(m_sought->text())),
              [search = wanted(), replacement = m_replacement->text()](const Story& story) -> Result<ChangeSet> {
                  return replaceMatches(story, search.in(story), replacement);
              });
}

} // namespace skein
