/** Opens and exports nothing: PArray needs no access to a user's module. */
module com.example {
    requires dev.parray;
}
