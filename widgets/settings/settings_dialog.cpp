#include "settings/settings_dialog.h"

#include "common/wording.h"
#include "language/translated.h"
#include "session/session.h"
#include "settings/form.h"
#include "settings/stored_settings.h"
#include "support/error.h"
#include "support/text.h"
#include "task/language.h"
#include "workers/worker_list.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTabWidget>

namespace warpsmith::ui {
namespace {

void addLabel(QGridLayout& grid, int row, const QString& text) {
    auto* label = new QLabel(text);
    label->setBuddy(grid.itemAtPosition(row, 1)->widget());
    grid.addWidget(label, row, 0);
}

} // namespace

SettingsDialog::SettingsDialog(Session& session, QWidget* parent)
    : QDialog(parent), session_(session), settings_(session.nextSettings()),
      rounds_(session.nextRounds()), task_(session.options().task),
      worker_(session.options().search.worker),
      devices_(devicesText(deviceNames(worker_)).toStdString()),
      timeoutSeconds_(session.options().search.timeoutSeconds), sizes_(new QPlainTextEdit),
      problem_(noteLabel(Tone::Bad)) {
    setWindowTitle(tr("Run settings"));
    auto* pages = new QTabWidget;
    pages->setObjectName("settingsPages");
    pages->addTab(makeSearchPage(), tr("Search"));
    pages->addTab(makeModelsPage(), tr("Models and budgets"));
    pages->addTab(makePromptsPage(), tr("Prompts and ablations"));
    pages->addTab(makeTaskPage(), tr("Task and device"));
    problem_->setObjectName("settingsProblem");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(pages, 1);
    if (session.running()) {
        QLabel* note = noteLabel();
        note->setText(
            tr("A run is under way. It takes up a new model or strategy at its next step."));
        layout->addWidget(note);
    }
    layout->addWidget(problem_);
    layout->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &SettingsDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &SettingsDialog::reject);
}

QWidget* SettingsDialog::makeSearchPage() {
    auto* form = new Form;
    std::vector<std::pair<std::string, QString>> strategies;
    for (const std::string& name : strategyNames()) {
        strategies.emplace_back(name, qs(name));
    }
    QComboBox* strategy = choiceField("strategy", settings_.strategy, strategies);
    form->add(tr("&Strategy"), strategy);
    QLabel* about = form->addNote();
    about->setObjectName("aboutStrategy");
    const auto describe = [this, about, strategy] {
        about->setText(strategy->currentIndex() < 0
                           ? QString()
                           : translated(strategyDescription(settings_.strategy)));
    };
    connect(strategy, &QComboBox::currentIndexChanged, about, describe);
    describe();

    QComboBox* written = choiceField("language", settings_.language,
                                     {{"", tr("As the starting kernel")},
                                      {std::string(language::cuda), tr("CUDA")},
                                      {std::string(language::triton), tr("Triton")}});
    written->setEnabled(session_.task()->kind == TaskKind::PyTorch || !settings_.language.empty());
    form->add(
        tr("&Language"), written,
        tr("What the agents write. Only a PyTorch task gives a choice; CUDA is its default."));
    form->add(tr("&Rounds to run"), countField("rounds", rounds_, 1, maxRounds));
    form->add(tr("Sa&mples"), countField("samples", settings_.samples, 1, maxSamples),
              tr("Independent runs side by side, each with all the rounds."));
    addStrategyFields(*form, *strategy);
    return form;
}

void SettingsDialog::addStrategyFields(Form& form, const QComboBox& strategy) {
    const auto add = [&](const QStringList& users, const QString& label, QWidget* field,
                         const QString& tip) {
        form.add(label, field, tip);
        const auto offer = [&form, &strategy, users, field] {
            form.setShown(field, users.contains(strategy.currentText()));
        };
        connect(&strategy, &QComboBox::currentIndexChanged, field, offer);
        offer();
    };
    add({"forge", "reflect", "plan", "evolve", "auto"}, tr("Re&pairs"),
        countField("repairs", settings_.repairs, 0, 100),
        tr("How often a failure is repaired before its approach is given up."));
    add({"reflect", "auto"}, tr("&Ancestors"), countField("ancestors", settings_.ancestors, 1, 100),
        tr("How many earlier kernels the Optimizer sees, ranked by speed."));
    add({"plan", "auto"}, tr("&New plans"), countField("replans", settings_.replans, 0, 1000),
        tr("How often the Verifier may ask for another plan."));
    add({"plan"}, tr("&Target speedup"),
        optionalField("target", settings_.target, 2, tr("None"),
                      [this](std::optional<double> value) { settings_.target = value; }),
        tr("The speedup at which the search may stop."));
    add({"evolve", "auto"}, tr("Pop&ulation"),
        countField("population", settings_.population, 2, 100),
        tr("How many kernels are kept to inherit from."));
    add({"evolve"}, tr("See&d"),
        optionalField("seed", static_cast<double>(settings_.seed), 0, QStringLiteral("0"),
                      [this](std::optional<double> value) {
                          settings_.seed = static_cast<std::uint64_t>(value.value_or(0));
                      }),
        tr("For the choice of parents."));
    add({"auto"}, tr("Tuner's tr&ies"), countField("polish", settings_.polish, 0, 100),
        tr("How often the built-in tuner tries other constants on each of a model's kernels."));
}

QWidget* SettingsDialog::makeModelsPage() {
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    const std::vector<RunSettings::Agent> saved =
        StoredSettings::read(session_.options().stateFolder).usableModels();
    int column = 1;
    for (const auto& [name, title, tip, agent] :
         {std::tuple("coder", tr("Coder"), tr("Every role that writes code."), &settings_.coder),
          {"judge", tr("Judge"), tr("Also the Reflector, the Planner and the Verifier."),
           &settings_.judge},
          {"grader", tr("Grader"), tr("Marks the parts of the rubric that were not measured."),
           &settings_.grader}}) {
        QLabel* heading = headingLabel(title);
        heading->setToolTip(tip);
        grid->addWidget(heading, 0, column);
        addAgent(*grid, column++, name, *agent, saved);
    }
    int row = 1;
    for (const QString& label :
         {tr("&Model"), tr("&Base URL"), tr("&Input price"), tr("&Output price")}) {
        addLabel(*grid, row++, label);
    }
    const auto addNote = [&](const QString& text) {
        QLabel* note = noteLabel();
        note->setText(text);
        grid->addWidget(note, row++, 1, 1, 3);
    };
    addNote(tr("Prices are for a million tokens. Keys come from the environment or from "
               "File > Models and devices, and a study never holds one."));
    grid->setRowMinimumHeight(row++, 8);

    const auto addBudget = [&](const QString& label, const char* name, auto& budget, int decimals) {
        grid->addWidget(optionalField(name, budget, decimals, tr("No limit"),
                                      [&budget](std::optional<double> value) { budget = value; }),
                        row, 1);
        addLabel(*grid, row++, label);
    };
    addBudget(tr("&Token budget"), "maxTokens", settings_.maxTokens, 0);
    addBudget(tr("&Cost budget"), "maxCost", settings_.maxCost, 4);
    addBudget(tr("Time budget, in &seconds"), "maxSeconds", settings_.maxSeconds, 0);
    addNote(tr("Budgets are for the whole study. Spent so far: %1.")
                .arg(Wording::spending(session_.study().spending())));
    grid->setRowStretch(row, 1);
    return page;
}

void SettingsDialog::addAgent(QGridLayout& grid, int column, const QString& name,
                              RunSettings::Agent& agent,
                              const std::vector<RunSettings::Agent>& saved) {
    QStringList names;
    for (const RunSettings::Agent& each : saved) {
        names << qs(each.model);
    }
    QComboBox* model =
        nameField(name + "Model", agent.model,
                  names + QStringList{"builtin", "manual", "openai:", "anthropic:", "ollama:"});
    model->setToolTip(tr("builtin, manual, openai:NAME, anthropic:NAME or ollama:NAME"));
    QLineEdit* address = textField(name + "BaseUrl", agent.baseUrl, tr("The provider's own"));
    QDoubleSpinBox* inputPrice = numberField(name + "InputPrice", agent.inputPrice, 4);
    QDoubleSpinBox* outputPrice = numberField(name + "OutputPrice", agent.outputPrice, 4);
    connect(model, &QComboBox::activated, model, [=](int row) {
        if (row < std::ssize(saved)) {
            address->setText(qs(saved[row].baseUrl));
            inputPrice->setValue(saved[row].inputPrice);
            outputPrice->setValue(saved[row].outputPrice);
        }
    });
    int row = 1;
    for (QWidget* field :
         std::initializer_list<QWidget*>{model, address, inputPrice, outputPrice}) {
        field->setMinimumWidth(180);
        grid.addWidget(field, row++, column);
    }
}

QWidget* SettingsDialog::makePromptsPage() {
    auto* form = new Form;
    auto* counters = new QComboBox;
    counters->setObjectName("counters");
    counters->addItems({tr("A curated few"), tr("All of them"), tr("None")});
    counters->setCurrentIndex(static_cast<int>(settings_.counters));
    connect(counters, &QComboBox::currentIndexChanged, this,
            [this](int index) { settings_.counters = static_cast<Counters>(index); });
    form->add(tr("&Counters"), counters, tr("Which hardware counters the agents see."));
    form->add(tr("Also use"),
              switchField("useKnowledge", tr("&Knowledge: documents, and notes on the hardware"),
                          settings_.knowledge));
    form->add({}, switchField("useExample", tr("&Example: a similar kernel from the library"),
                              settings_.example));
    form->add({},
              switchField("useOptimiser", tr("&Optimiser: ranked ancestors, and second parents"),
                          settings_.optimiser));
    form->add({}, switchField("useMemory", tr("&Memory: recall lessons, and learn new ones"),
                              settings_.memory));
    form->add(tr("&Tokens in a prompt"),
              countField("promptTokens", settings_.promptTokens, 500, 2'000'000));
    QDoubleSpinBox* share = numberField("memoryShare", settings_.memoryShare, 2);
    share->setMaximum(1);
    share->setSingleStep(0.05);
    form->add(tr("&Share for retrieved text"), share);
    form->addNote(tr("The code, its errors and its counters always go in.\nDocuments, examples and "
                     "lessons compete for this share of the prompt."));
    return form;
}

QWidget* SettingsDialog::makeTaskPage() {
    auto* form = new Form;
    std::vector<std::string> lines = task_.sizes;
    if (!session_.canChangeTask() && lines.empty()) {
        for (const auto& [name, value] : session_.task()->sizeOverrides) {
            lines.push_back(fmt::format("{}={}", name, value));
        }
    }
    sizes_->setObjectName("sizes");
    sizes_->setPlainText(qs(join(lines, "\n")));
    sizes_->setPlaceholderText(tr("The task's own"));
    sizes_->setTabChangesFocus(true);
    sizes_->setFixedHeight(5 * fontMetrics().height());
    sizes_->setEnabled(session_.canChangeTask());
    form->add(tr("&Sizes"), sizes_);
    form->addNote(session_.canChangeTask()
                      ? tr("One NAME=VALUE a line, such as batch_size=16.")
                      : tr("A study keeps its sizes. Open the task again to start one at others."));
    QCheckBox* library = switchField(
        "allowLibrary", tr("Allow candidates that only call &libraries"), task_.allowLibrary);
    if (!session_.canChangeTask()) {
        library->setChecked(session_.task()->allowLibrary);
        library->setEnabled(false);
    }
    form->add({}, library);
    form->add({},
              switchField("allowUnfit", tr("Run even if the task is &unfit"), settings_.allowUnfit),
              tr("A task is unfit if zeros, a constant or a copy of the input would pass it."));

    QDoubleSpinBox* timeout = numberField("timeout", timeoutSeconds_, 0);
    timeout->setRange(std::min(1.0, timeoutSeconds_), 86'400);
    for (const auto& [label, field, tip] :
         {std::tuple<QString, QWidget*, QString>(
              tr("&Device"), nameField("device", devices_, {"auto", "gpu", "emulator"}),
              tr("auto, gpu, gpu:N, emulator, emulator:NAME, ssh://HOST or slurm. For several "
                 "workers, part the devices with semicolons.")),
          {tr("&Python"), textField("python", worker_.python, tr("Find one that has PyTorch")),
           tr("The interpreter for PyTorch and Triton tasks.")},
          {tr("&Timeout, in seconds"), timeout, tr("For each run of a candidate.")}}) {
        form->add(label, field, tip);
        field->setEnabled(session_.idle());
    }
    if (!session_.idle()) {
        form->addNote(tr("These three can change only while nothing is running."));
    }
    return form;
}

std::vector<std::string> SettingsDialog::sizes() const {
    std::vector<std::string> sizes;
    for (const QString& line : sizes_->toPlainText().split(u'\n')) {
        if (!line.trimmed().isEmpty()) {
            sizes.push_back(line.trimmed().toStdString());
        }
    }
    return sizes;
}

void SettingsDialog::accept() {
    try {
        validateSettings(settings_);
        setDeviceNames(worker_, devicesIn(qs(devices_)));
        workerNames(worker_);
    } catch (const Error& error) {
        problem_->setText(qs(error.what()));
        return;
    }
    task_.sizes = sizes();
    const TaskOptions& before = session_.options().task;
    if (!session_.canChangeTask() ||
        (task_.sizes == before.sizes && task_.allowLibrary == before.allowLibrary)) {
        apply();
        return;
    }
    setEnabled(false);
    session_.changeTask(task_, this, [this](const QString& problem) {
        setEnabled(true);
        problem_->setText(problem);
        if (problem.isEmpty()) {
            apply();
        }
    });
}

void SettingsDialog::apply() {
    if (session_.idle()) {
        session_.setWorker(worker_, timeoutSeconds_);
    }
    session_.setNextRun(settings_, rounds_);
    QDialog::accept();
}

} // namespace warpsmith::ui
