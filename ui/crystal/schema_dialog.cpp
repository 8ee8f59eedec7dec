#include "ui/crystal/schema_dialog.h"

#include "storage/crystal_directory.h"
#include "storage/wording.h"
#include "ui/widgets/file_dialogs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableWidget>

namespace skein {

namespace {

enum RuleColumn { KindColumn, TypeColumn, KeyColumn, ValueColumn, RequiredColumn, RemoveColumn };

} // namespace

SchemaDialog::SchemaDialog(QWidget& window, Document& document)
    : FormDialog(&window, "schemaDialog", tr("The schema"), tr("Save")), m_document(document),
      m_former(document.store()->crystal()->schema()), m_table(new QTableWidget(0, RemoveColumn + 1)),
      m_verdict(wrappedLabel())
{
    m_table->setObjectName("schemaRules");
    m_table->setAccessibleName(tr("Rules"));
    m_table->setHorizontalHeaderLabels(
        {tr("For"), tr("Of the type"), tr("The property"), tr("Holds"), tr("Required"), {}});
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setDefaultSectionSize(36);
    m_table->setShowGrid(false);
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->setTabKeyNavigation(false);
    m_table->setMinimumSize(680, 120);
    resize(740, 480);
    for (const auto& [column, width] :
         {std::pair(KindColumn, 96), {ValueColumn, 150}, {RequiredColumn, 84}, {RemoveColumn, 36}})
        m_table->setColumnWidth(column, width);
    for (const RuleColumn column : {TypeColumn, KeyColumn})
        m_table->horizontalHeader()->setSectionResizeMode(column, QHeaderView::Stretch);
    m_verdict->setObjectName("verdict");

    auto* buttons = new QHBoxLayout;
    for (QPushButton* button :
         {pushButton(
              "addRule", tr("Add a Rule"),
              [this] {
                  const std::vector<crystal::Schema::Rule> rules = edited().rules;
                  addRow(rules.empty() ? crystal::Schema::Rule()
                                       : crystal::Schema::Rule{rules.back().kind, rules.back().type, {}, {}});
                  m_table->cellWidget(m_table->rowCount() - 1, rules.empty() ? TypeColumn : KeyColumn)->setFocus();
                  review();
              }),
          pushButton("importSchema", tr("Import Crystal’s Configuration…"), [this] {
              askWhatToOpen(*this, tr("Import a Schema"), tr("JSON files (*.json);;All files (*)"),
                            [this](const QString& path) { import(path); });
          })}) {
        button->setAutoDefault(false);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    body().addWidget(wrappedLabel(tr("An edit that breaks a rule is refused whole. A node's type is its first label; "
                                     "types without rules can hold anything."),
                                  "faint"));
    body().addWidget(m_table, 1);
    body().addLayout(buttons);
    body().addWidget(m_verdict);
    for (const crystal::Schema::Rule& rule : m_former.rules)
        addRow(rule);
    review();
}

void SchemaDialog::addRow(const crystal::Schema::Rule& rule)
{
    const int row = m_table->rowCount();
    m_table->insertRow(row);
    auto* kind = new QComboBox;
    kind->addItems({tr("Nodes"), tr("Edges")});
    kind->setCurrentIndex(int(rule.kind));
    auto* valueType = new QComboBox;
    for (const auto& [name, title] : crystal::Schema::valueTypes()) {
        // A rule keeps its own spelling of its type.
        const bool isChosen = name == crystal::Schema::mainSpellingOf(rule.valueType);
        valueType->addItem(title, isChosen && !rule.valueType.isEmpty() ? rule.valueType : name);
        if (isChosen)
            valueType->setCurrentIndex(valueType->count() - 1);
    }
    auto* type = new QLineEdit(rule.type);
    auto* key = new QLineEdit(rule.key);
    auto* required = new QCheckBox;
    required->setChecked(rule.isRequired);
    required->setStyleSheet("margin-left: 12px");
    QToolButton* remove = iconButton("removeRule", "trash", tr("Remove this rule"), [this, type] {
        m_table->removeRow(m_table->indexAt(type->pos()).row());
        review();
    });
    int column = 0;
    for (QWidget* cell : std::initializer_list<QWidget*>{kind, type, key, valueType, required, remove}) {
        if (cell != remove)
            cell->setAccessibleName(m_table->horizontalHeaderItem(column)->text());
        m_table->setCellWidget(row, column++, cell);
    }
    for (QComboBox* choice : {kind, valueType})
        connect(choice, &QComboBox::currentIndexChanged, this, &SchemaDialog::review);
    for (QLineEdit* text : {type, key})
        connect(text, &QLineEdit::textChanged, this, &SchemaDialog::review);
    connect(required, &QCheckBox::toggled, this, &SchemaDialog::review);
}

crystal::Schema SchemaDialog::edited() const
{
    crystal::Schema schema;
    for (int row = 0; row < m_table->rowCount(); ++row) {
        const auto choice = [&](RuleColumn column) {
            return qobject_cast<QComboBox*>(m_table->cellWidget(row, column));
        };
        const auto text = [&](RuleColumn column) {
            return qobject_cast<QLineEdit*>(m_table->cellWidget(row, column))->text().trimmed();
        };
        schema.rules.push_back({Kind(choice(KindColumn)->currentIndex()), text(TypeColumn), text(KeyColumn),
                                choice(ValueColumn)->currentData().toString(),
                                qobject_cast<QCheckBox*>(m_table->cellWidget(row, RequiredColumn))->isChecked()});
    }
    return schema;
}

void SchemaDialog::import(const QString& path)
{
    m_job.run([path](ProgressSpan) { return crystal::Schema::read(FileSystem::real(), path, true); },
              [this](const Result<crystal::Schema>& schema) {
                  if (!schema) {
                      showProblem(this, tr("No schema was imported"), schema.error().text());
                      return;
                  }
                  m_table->setRowCount(0);
                  for (const crystal::Schema::Rule& rule : schema->rules)
                      addRow(rule);
                  review();
              });
}

void SchemaDialog::review()
{
    const crystal::Schema schema = edited();
    std::set<std::tuple<Kind, QString, QString>> subjects;
    QString problem;
    for (const crystal::Schema::Rule& rule : schema.rules) {
        if (rule.type.isEmpty() || rule.key.isEmpty())
            problem = tr("Give every rule a type and a property.");
        else if (!subjects.emplace(rule.kind, rule.type, rule.key).second)
            problem = tr("There are two rules for %1 of %2.").arg(inQuotes(rule.key), inQuotes(rule.type));
    }
    setAcceptable(problem.isEmpty());
    m_reviewJob.cancel();
    if (!problem.isEmpty() || schema.rules.empty()) {
        m_verdict->setText(problem.isEmpty() ? tr("There are no rules yet. Add one, or import them.") : problem);
        return;
    }
    m_reviewJob.run([schema, graph = m_document.present()](ProgressSpan) { return schema.violationsIn(*graph); },
                    [this](const std::vector<Notice>& violations) {
                        m_verdict->setText(
                            violations.empty()
                                ? tr("Everything in the graph keeps these rules.")
                                : tr("%1 What is in the graph already stays, and the doctor lists all such cases.")
                                      .arg(violations.front().message));
                    });
}

void SchemaDialog::accept()
{
    m_job.run([store = m_document.store(), schema = edited(),
               former = m_former](ProgressSpan) { return store->crystal()->setSchema(schema, former); },
              [this](const Status& saved) {
                  m_document.sync().syncNow();
                  saved ? FormDialog::accept()
                        : showProblem(this, tr("The schema was not saved"), saved.error().text());
              });
}

} // namespace skein
