#include "ui/editing/property_dialog.h"

#include "model/display/display_text.h"
#include "model/display/element_details.h"
#include "model/editing/value_entry.h"
#include "storage/wording.h"
#include "ui/editing/field_delegate.h"
#include "ui/widgets/plain_widgets.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QShortcut>

namespace skein {

namespace {

constexpr std::array offeredKinds = {ValueKind::Text,    ValueKind::Integer, ValueKind::Decimal, ValueKind::Float,
                                     ValueKind::Boolean, ValueKind::Date,    ValueKind::Instant, ValueKind::Time,
                                     ValueKind::Url,     ValueKind::Geo,     ValueKind::List,    ValueKind::Several,
                                     ValueKind::Map};

} // namespace

std::optional<Value> commonValue(const Snapshot& graph, const Selection& elements, Name field, bool& differs)
{
    constexpr size_t mostLookedAt = 5000;
    std::vector<std::optional<Value>> values;
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        for (const Index index : elements.indices(kind).first(std::min(elements.indices(kind).size(), mostLookedAt)))
            values.push_back(Fields::of(graph, kind, graph.liveVersion({kind, index}))[field]);
    }
    differs = values.size() < elements.size() ||
              std::adjacent_find(values.begin(), values.end(), std::not_equal_to()) != values.end();
    const auto first = std::find_if(values.begin(), values.end(), [](const auto& value) { return value.has_value(); });
    return first == values.end() ? std::nullopt : *first;
}

PropertyDialog::PropertyDialog(QWidget* parent, Document& document, const Selection& elements, Name field)
    : FormDialog(parent, "propertyDialog",
                 (field.isEmpty() ? tr("Add a property to %1") : tr("A property of %1"))
                     .arg(describeSelection(*document.graph(), elements)),
                 field.isEmpty() ? tr("Add") : tr("Change")),
      m_original{elements, field, {}, document.graph()}, m_name(new QLineEdit(toQString(field.text()))),
      m_kind(new QComboBox), m_line(new QLineEdit), m_lines(new QPlainTextEdit), m_flag(new QComboBox),
      m_problem(wrappedLabel({}, "problem"))
{
    m_original.value = field.isEmpty() ? std::nullopt : commonValue(*m_original.seen, elements, field, m_valuesDiffer);
    const ValueKind present = m_original.value.value_or(Value::text("")).view().kind();
    for (const ValueKind offered : offeredKinds)
        m_kind->addItem(displayKind(offered), int(offered));
    if (m_kind->findData(int(present)) < 0)
        m_kind->addItem(displayKind(present), int(present));
    m_kind->setCurrentIndex(m_kind->findData(int(present)));
    m_flag->addItems({QStringLiteral("true"), QStringLiteral("false")});
    m_line->setMaxLength(std::numeric_limits<int>::max());
    m_lines->setTabChangesFocus(true);
    m_name->setObjectName("propertyName");
    m_kind->setObjectName("propertyKind");

    auto* editors = new QVBoxLayout;
    for (QWidget* editor : std::initializer_list<QWidget*>{m_line, m_lines, m_flag}) {
        editor->setObjectName("propertyValue");
        editor->setAccessibleName(tr("Value"));
        editors->addWidget(editor);
    }
    auto* form = new QFormLayout;
    form->addRow(tr("&Name"), m_name);
    form->addRow(tr("&Kind"), m_kind);
    form->addRow(tr("Value"), editors);
    body().addLayout(form, 1);
    body().addWidget(m_problem);
    setTabOrder(m_name, m_kind);
    resize(560, 340);

    followKind();
    setText(m_valuesDiffer ? QString() : fieldText(field, m_original.value));
    m_originalText = text();
    (field.isEmpty() ? m_name : m_shownEditor)->setFocus();
    connect(m_kind, &QComboBox::currentIndexChanged, this, &PropertyDialog::followKind);
    connect(m_flag, &QComboBox::currentIndexChanged, this, &PropertyDialog::validate);
    connect(m_name, &QLineEdit::textChanged, this, &PropertyDialog::validate);
    connect(m_line, &QLineEdit::textChanged, this, &PropertyDialog::validate);
    connect(m_lines, &QPlainTextEdit::textChanged, this, &PropertyDialog::validate);
    new QShortcut({Qt::CTRL | Qt::Key_Return}, this, [this] { findChild<QPushButton*>("accept")->click(); });
    connect(this, &QDialog::accepted, this, [this, &document] {
        if (const auto chosen = edit(); chosen && document.isEditable())
            commitField(document, *chosen, parentWidget());
    });
    validate();
}

ValueKind PropertyDialog::kind() const
{
    return ValueKind(m_kind->currentData().toInt());
}

QString PropertyDialog::text() const
{
    // toPlainText() would turn no-break spaces into plain ones.
    return m_shownEditor == m_lines  ? m_lines->document()->toRawText().replace(QChar::ParagraphSeparator, u'\n')
           : m_shownEditor == m_flag ? m_flag->currentText()
                                     : m_line->text();
}

void PropertyDialog::setText(const QString& text)
{
    m_lines->setPlainText(text);
    m_line->setText(text);
    m_flag->setCurrentIndex(m_valuesDiffer ? -1 : int(text == u"false"));
}

void PropertyDialog::followKind()
{
    const QString typed = m_shownEditor == m_flag ? m_line->text() : text();
    const bool hasLines = kind() == ValueKind::Text || kind() >= ValueKind::Bytes;
    m_shownEditor = hasLines ? m_lines : kind() == ValueKind::Boolean ? static_cast<QWidget*>(m_flag) : m_line;
    for (QWidget* editor : std::initializer_list<QWidget*>{m_line, m_lines, m_flag})
        editor->setVisible(editor == m_shownEditor);
    const QString hint = m_valuesDiffer ? tr("The values differ. Type one to replace them all.") : entryHint(kind());
    m_line->setPlaceholderText(hint);
    m_lines->setPlaceholderText(hint);
    setText(typed);
    validate();
}

Result<FieldEdit> PropertyDialog::edit() const
{
    FieldEdit edit = m_original;
    edit.formerField = m_original.field;
    if (m_name->text() != toQString(m_original.field.text()))
        edit.field = Name(m_name->text().trimmed().toStdString());
    if (edit.field.isEmpty())
        return Error{ErrorCode::BadInput, {}};
    bool differs = false;
    if (edit.field != edit.formerField && edit.elements.single() &&
        commonValue(*edit.seen, edit.elements, edit.field, differs))
        return Error{ErrorCode::BadInput,
                     tr("There is a property called %1 already.").arg(inQuotes(edit.field.text()))};
    edit.keepsValues =
        edit.value && text() == m_originalText && (m_valuesDiffer || kind() == edit.value->view().kind());
    if (edit.keepsValues)
        return edit;
    const auto value = parseEntry(kind(), text());
    if (!value)
        return text().isEmpty() ? Error{ErrorCode::BadInput, {}} : value.error();
    edit.value = *value;
    return edit;
}

void PropertyDialog::validate()
{
    const auto chosen = edit();
    m_problem->setText(chosen ? QString() : chosen.error().message);
    setAcceptable(bool(chosen));
}

} // namespace skein
