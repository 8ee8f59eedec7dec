#include "ui/conflicts/merge_dialog.h"

#include "model/display/display_text.h"
#include "model/editing/graph_edits.h"
#include "storage/wording.h"
#include "ui/action_registry.h"
#include "ui/widgets/plain_widgets.h"

#include <QPlainTextEdit>
#include <QScrollArea>

namespace skein {

MergeDialog::MergeDialog(QWidget* parent, SnapshotPtr graph, const Conflict& conflict,
                         const std::function<void(const Fields&)>& accept)
    : FormDialog(parent, "mergeDialog",
                 tr("Merge the two versions of %1").arg(inQuotes(displayName(*graph, conflict.element))),
                 tr("Use This Merge")),
      m_graph(std::move(graph)), m_element(conflict.element), m_merged(conflict.merge(*m_graph).merged),
      m_problem(wrappedLabel({}, "problem"))
{
    const std::array sides{conflict.keptRecord(*m_graph), conflict.lostRecord(*m_graph)};
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins({});
    for (const Name field : Fields(sides[0].change).differencesFrom(Fields(sides[1].change)))
        addChoice(*layout, field, sides);
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setWidget(page);
    body().addWidget(scroller, 1);
    body().addWidget(m_problem);
    resize(640, std::min(200 + 130 * int(m_choices.size()), 620));
    connect(this, &QDialog::accepted, this, [this, accept] {
        if (const auto fields = merged())
            accept(*fields);
    });
}

void MergeDialog::addChoice(QVBoxLayout& layout, Name field, const std::array<Record, 2>& sides)
{
    const size_t position = m_choices.size();
    auto* editor = new QPlainTextEdit;
    editor->setObjectName("mergedValue");
    editor->setAccessibleName(displayKey(field));
    editor->setTabChangesFocus(true);
    editor->setReadOnly(field == fields::ends());
    editor->setPlaceholderText(tr("No value"));
    take(m_choices.emplace_back(Choice{field, {}, editor}), m_merged[field]);
    connect(editor, &QPlainTextEdit::textChanged, this, &MergeDialog::validate);

    auto* heading = new QHBoxLayout;
    heading->addWidget(plainLabel(displayKey(field), "strong"), 1);
    for (const Record& side : sides) {
        const auto value = Fields(side.change)[field];
        const QString shown = value ? inQuotes(onOneLine(displayField(*m_graph, field, value), 16)) : tr("none");
        QPushButton* button =
            pushButton("takeSide", withoutMnemonics(onOneLine(displayAuthor(side.origin.author), 16) + ": " + shown),
                       [this, position, value] {
                           take(m_choices[position], value);
                           validate();
                       });
        button->setAutoDefault(false);
        heading->addWidget(button);
    }
    layout.addLayout(heading);
    layout.addWidget(editor, 1);
}

void MergeDialog::take(Choice& choice, const std::optional<Value>& value) const
{
    choice.value = value;
    choice.editor->setPlainText(choice.field == fields::ends() ? displayField(*m_graph, choice.field, value)
                                                               : fieldText(choice.field, value));
    choice.editor->document()->setModified(false);
}

Result<Fields> MergeDialog::merged() const
{
    Fields fields = m_merged;
    for (const Choice& choice : m_choices) {
        SKEIN_LET(value, choice.editor->document()->isModified()
                             ? parseField(*m_graph, m_element, choice.field, choice.editor->toPlainText())
                             : choice.value);
        fields.set(choice.field, value);
    }
    return fields;
}

void MergeDialog::validate()
{
    const auto fields = merged();
    m_problem->setText(fields ? QString() : fields.error().message);
    setAcceptable(bool(fields));
}

} // namespace skein
